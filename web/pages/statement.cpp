#include "web/pages/statement.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "judge/model/test_limits.hpp"
#include "judge/pipeline/check/prompting.hpp"
#include "judge/service/access.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/comparing.hpp"
#include "judge/service/problems/editorial.hpp"
#include "support/strings.hpp"
#include "web/http/syntax.hpp"
#include "web/pages/call_table.hpp"
#include "web/pages/explain/explanation.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

constexpr ByteSize max_statement_shown = mib(16);
constexpr ByteSize max_excerpt_size = kib(8);

Data statement_text(Context& ctx, const Problem& problem, const Task& task, const problems::Statement* statement) {
    using enum problems::StatementFormat;
    Data data{{"language", ""}, {"html", ""}, {"frame", ""}, {"pdf", ""}, {"latex", ""}};
    if (statement == nullptr) {
        return data;
    }
    const auto address = problem_address(problem.id);
    const auto document = http::with_query(address + "/statement", {{"language", statement->language}});
    data["language"] = statement->language;
    if (statement->format == pdf || statement->format == html) {
        data[statement->format == pdf ? "pdf" : "frame"] = document;
    } else if (statement->format == latex) {
        data["latex"] = statement_source(ctx.app, task, *statement);
    } else if (const auto text =
                   service::rendered_markdown(ctx.app, task.files.at(statement->file), address + "/files/");
               text->framed_html) {
        data["frame"] = document;
    } else {
        data["html"] = html_of(ctx, *text);
    }
    return data;
}

List other_translations(const Context& ctx, const Task& task, const problems::Statement* shown) {
    std::string_view query = ctx.here;
    const auto path = take_until(query, "?");
    auto fields = http::parse_urlencoded(query);
    List others;
    for (const auto& statement : task.definition.statements) {
        if (statement.language != shown->language &&
            choose_statement(task, ctx.locale, statement.language) == &statement) {
            const auto known = std::ranges::find(locales, statement.language, &LocaleInfo::tag);
            fields.set("statement", statement.language);
            others.push_back(Data{{"address", http::with_query(path, fields)},
                                  {"tag", statement.language},
                                  {"name", known != locales.end() ? known->own_name : statement.language}});
        }
    }
    return others;
}

List interaction_lines(std::string_view log) {
    List lines;
    while (!log.empty()) {
        const auto line = take_until(log, "\n");
        const bool marked = line.starts_with('<') || line.starts_with('>');
        lines.push_back(Data{{"text", line.substr(marked ? 1 : 0)}, {"written", line.starts_with('>')}});
    }
    return lines;
}

List sample_list(Context& ctx, const Problem& problem, const Task& task) {
    service::App& app = ctx.app;
    List samples;
    for (const auto& sample : samples_of(task)) {
        Data data{{"number", samples.size() + 1}, {"input", nullptr}, {"answer", nullptr}, {"interaction", nullptr}};
        for (const auto& [key, content] : {std::pair{"input", sample.input}, std::pair{"answer", sample.answer}}) {
            if (content) {
                const auto excerpt = excerpt_of(app, *content);
                data[key] = Data{{"text", excerpt.text}, {"cut", excerpt.cut}};
            }
        }
        const auto& calls = task.definition.calls;
        data["calls"] = calls && sample.input && sample.answer
                            ? call_table(ctx, *calls, excerpt_of(app, *sample.input), excerpt_of(app, *sample.answer))
                            : nullptr;
        if (sample.interaction) {
            const auto excerpt = excerpt_of(app, *sample.interaction);
            data["interaction"] = Data{{"lines", interaction_lines(excerpt.text)}, {"cut", excerpt.cut}};
        }
        const auto& in_terminal = task.definition.prompts.samples;
        data["terminal"] = in_terminal.contains(sample.name) ? terminal_data(in_terminal.at(sample.name)) : List{};
        if (in_terminal.contains(sample.name)) {
            data["answer"] = nullptr;
        }
        data["in_terminal"] = in_terminal.contains(sample.name);
        data["players"] =
            sample.input ? sample_players_data(ctx, problem.id, *sample.input, fmt::format("sample{}", samples.size()))
                         : List{};
        samples.push_back(std::move(data));
    }
    return samples;
}

List attachment_list(service::App& app, const Task& task, const problems::Folder& folder) {
    List attachments;
    for (const auto& [name, key] : folder) {
        attachments.push_back(Data{{"name", name},
                                   {"path", http::percent_encode(name, "/")},
                                   {"size", size_text(service::size_of_content(app, task.files.at(key)))}});
    }
    return attachments;
}

// Empty where a checker decides, or the tests differ in their rules.
std::string comparison_rule(const Context& ctx, const Task& task) {
    if (task.definition.calls) {
        return ctx.tr("The tests call your code, so it needs no main program and reads no input.");
    }
    const auto& flags = task.definition.checker_args;
    const bool one_rule =
        std::ranges::all_of(task.tests, [&](const Test& test) { return test.info.checker_args == flags; });
    return task.definition.checker || !one_rule ? "" : ctx.message(service::comparison_sentence(flags));
}

std::string range_text(const std::string& from, const std::string& to) {
    return from == to ? from : from + " – " + to;
}

TestLimits least_limits(const Task& task) {
    TestLimits least = limits_of(task.definition, {});
    for (const Test& test : task.tests) {
        const auto [time, memory] = limits_of(task.definition, test.info);
        least = {std::min(least.time, time), std::min(least.memory, memory)};
    }
    return least;
}

std::string seconds_text(const Context& ctx, std::chrono::duration<double> least, std::chrono::duration<double> most) {
    const auto seconds = range_text(fmt::to_string(least.count()), fmt::to_string(most.count()));
    return seconds == "1" ? ctx.tr("1 second") : ctx.tr("{0} seconds", seconds);
}

// A row for each run of tests with the same limits, numbered in judging order.
List limit_rows(const Task& task) {
    List rows;
    for (std::size_t first = 0, end = 0; first < task.tests.size(); first = end) {
        const TestLimits limits = limits_of(task.definition, task.tests[first].info);
        while (end < task.tests.size() && limits_of(task.definition, task.tests[end].info) == limits) {
            ++end;
        }
        rows.push_back({{"tests", range_text(std::to_string(first + 1), std::to_string(end))},
                        {"time", duration_text(limits.time)},
                        {"memory", size_text(limits.memory)}});
    }
    return rows;
}

}  // namespace

const std::string& title_of(const Problem& problem, Locale locale) {
    // A title that an admin has changed is in no statement, and then it stands for every language.
    const bool translated =
        std::ranges::any_of(problem.titles, [&](const auto& e) { return e.second == problem.title; });
    const auto nearest =
        std::ranges::min_element(problem.titles, {}, [&](const auto& entry) { return distance(locale, entry.first); });
    return translated && !nearest->second.empty() ? nearest->second : problem.title;
}

std::string problem_address(const ProblemId& id, const std::optional<ContestId>& contest) {
    return http::with_query("/problems/" + http::percent_encode(id), {{"contest", contest.value_or("")}});
}

const problems::Statement* choose_statement(const Task& task, Locale locale, std::string_view asked) {
    const auto& statements = task.definition.statements;
    const auto best = std::ranges::min_element(statements, {}, [&](const problems::Statement& statement) {
        return std::pair{statement.language == asked ? -1 : distance(locale, statement.language),
                         statement.format == problems::StatementFormat::latex};
    });
    return best == statements.end() ? nullptr : &*best;
}

std::string statement_source(service::App& app, const Task& task, const problems::Statement& statement) {
    return service::read_content(app, task.files.at(statement.file), max_statement_shown);
}

std::string html_of(const Context& ctx, const service::RenderedMarkdown& text) {
    return text.failure ? "<p>" + escape_html(ctx.message(*text.failure)) + "</p>" : text.html;
}

std::vector<ShownSample> samples_of(const Task& task) {
    // The data of an interactive test is the interactor's secret.
    const bool interactive = is_interactive(task.definition);
    std::vector<ShownSample> samples;
    for (const auto& test : task.tests) {
        if (test.info.sample && !interactive) {
            samples.push_back({.name = test.info.name, .input = test.input, .answer = test.answer});
        }
    }
    for (const auto& example : task.definition.examples) {
        auto sample = std::ranges::find(samples, example.name, &ShownSample::name);
        if (sample == samples.end()) {
            sample = samples.insert(sample, {.name = example.name});
        }
        if (!example.interaction.empty()) {
            *sample = {.name = example.name, .interaction = task.files.at(example.interaction)};
            continue;
        }
        if (!example.input.empty()) {
            sample->input = task.files.at(example.input);
        }
        if (!example.output.empty()) {
            sample->answer = task.files.at(example.output);
        }
    }
    return samples;
}

Excerpt excerpt_of(std::string_view text) {
    return {.text = std::string{text.substr(0, max_excerpt_size.bytes)}, .cut = text.size() > max_excerpt_size.bytes};
}

Excerpt excerpt_of(service::App& app, const Hash& content) {
    return excerpt_of(service::read_content(app, content, max_excerpt_size + ByteSize{1}));
}

List terminal_data(std::string_view echoed) {
    const TypedRun run = pipeline::typed_run_in(echoed);
    List pieces;
    for (const auto& [printed, typed] : run.reads) {
        // An input may lack its last line end, but nobody could type it so.
        const bool lacks_enter = !typed.empty() && !trimmed(std::string_view{typed}.substr(typed.size() - 1)).empty();
        pieces.push_back(Data{{"printed", printed}, {"typed", lacks_enter ? typed + '\n' : typed}});
    }
    pieces.push_back(Data{{"printed", run.last_printed}, {"typed", ""}});
    return pieces;
}

Data statement_data(Context& ctx, const Problem& problem, const Task& task, std::string_view asked) {
    const auto& definition = task.definition;
    const auto* statement = choose_statement(task, ctx.locale, asked);
    const auto samples = sample_list(ctx, problem, task);
    const auto test_limits = limit_rows(task);
    const TestLimits least = least_limits(task);
    constexpr ByteSize ample_memory = mib(1024);
    std::string editorial_closed;
    try {
        if (!definition.editorial.empty()) {
            service::check_editorial_open(ctx.app, ctx.viewer, problem);
        }
    } catch (const Refused& error) {
        editorial_closed = ctx.message(error.refusal);
    }
    return {{"id", problem.id},
            {"address", problem_address(problem.id)},
            {"title", title_of(problem, locale_from(asked).value_or(ctx.locale))},
            {"hidden", problem.hidden && service::rights_to(ctx.app, ctx.viewer, problem).visibility},
            {"time_limit", seconds_text(ctx, least.time, problem.time_limit)},
            {"memory_limit", range_text(size_text(least.memory), size_text(problem.memory_limit))},
            {"ample_memory", least.memory >= ample_memory},
            {"has_test_limits", test_limits.size() > 1 && !definition.output_only},
            {"test_limits", test_limits},
            {"interactive", is_interactive(definition)},
            {"output_only", definition.output_only},
            {"has_calls", definition.calls.has_value()},
            {"has_code_tests", definition.code_tests != problems::CodeTests::none},
            {"has_editorial", !definition.editorial.empty()},
            {"editorial_closed", editorial_closed},
            {"input_file", definition.input_file},
            {"output_file", definition.output_file},
            {"comparison_rule", comparison_rule(ctx, task)},
            {"prompts", !definition.prompts.wordings.empty()},
            {"credit", definition.source},
            {"has_text", statement != nullptr},
            {"text", statement_text(ctx, problem, task, statement)},
            {"translations", other_translations(ctx, task, statement)},
            {"has_samples", !samples.empty()},
            {"samples", samples},
            {"has_attachments", !definition.attachments.empty()},
            {"attachments", attachment_list(ctx.app, task, definition.attachments)},
            {"has_data_files", !definition.data_files.empty()},
            {"data_files", attachment_list(ctx.app, task, definition.data_files)},
            {"forbidden_words", fmt::to_string(fmt::join(definition.forbidden_words, ", "))},
            {"required_words", fmt::to_string(fmt::join(definition.required_words, ", "))}};
}

}  // namespace gavel::web
