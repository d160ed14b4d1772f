#include "web/admin/problems/editor.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "judge/pipeline/compile/sources.hpp"
#include "judge/service/accounts/drafts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/comparing.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/reference.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "problems/limits.hpp"
#include "web/admin/page.hpp"
#include "web/contests/paging.hpp"
#include "web/core/errors.hpp"
#include "web/pages/explain/prospects.hpp"
#include "web/pages/statement.hpp"
#include "web/view/markdown.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

std::string seconds_text(std::chrono::milliseconds time) {
    return fmt::format("{}", std::chrono::duration<double>{time}.count());
}

std::string stored_text(Context& ctx, const Task& task, const problems::FileKey& key) {
    return key.empty() ? "" : service::read_content(ctx.app, task.files.at(key), problems::limits::text_size);
}

Facts settings_facts(const Context& ctx, const Problem& problem, const problems::Definition& definition) {
    return {
        {"title", ctx.tr("Title"), {problem.title}},
        {"time_limit", ctx.tr("Time limit in seconds"), {seconds_text(problem.time_limit)}},
        {"memory_limit", ctx.tr("Memory limit in MiB"), {std::to_string(problem.memory_limit.in_mib())}},
        {"compare", ctx.tr("Compare answers"), {std::string{name_of(service::compare_in(definition.checker_args))}}},
        {"tolerance", ctx.tr("Tolerance for numbers"), {service::tolerance_in(definition.checker_args)}},
        {"input_file", ctx.tr("Input file"), {definition.input_file}},
        {"output_file", ctx.tr("Output file"), {definition.output_file}},
        {"tags", ctx.tr("Tags"), {fmt::to_string(fmt::join(problem.tags, ", "))}},
        {"difficulty", ctx.tr("Difficulty"), {std::to_string(problem.difficulty)}},
        checkbox_fact("hidden", ctx.tr("Hidden"), problem.hidden)};
}

const problems::Statement* edited_statement(const Context& ctx, const Request& request, const Task& task) {
    // The field `language` may name a new translation, so the form says apart which statement it showed.
    return choose_statement(task, ctx.locale,
                            (request.only_reads() ? request.query.get("language") : request.field("shown")));
}

Facts solution_facts(Context& ctx, const Task& task) {
    const problems::Program* program = service::reference_of(ctx.app, task.definition);
    const bool shown = program != nullptr && program->files.size() == 1;
    return {{"source", ctx.tr("Solution"), {shown ? stored_text(ctx, task, program->files.begin()->second) : ""}}};
}

// A form's fields as the facts have them, beside those that start with a fixed value.
Data stored_form(const Facts& facts, Data fields) {
    for (const Fact& fact : facts) {
        fields[fact.name] = fact.values.empty() ? "" : fact.values.front();
    }
    return fields;
}

std::string solution_language(const Context& ctx, const Task& task) {
    const problems::Program* program = service::reference_of(ctx.app, task.definition);
    const auto* language = program != nullptr ? pipeline::language_of(*program, ctx.app.languages) : nullptr;
    return language != nullptr ? language->id : service::usual_language(ctx.app, ctx.viewer);
}

struct RefusedForm {
    std::string_view name;
    std::string error;
};

Data editor_forms(Context& ctx, const Request& request, const Problem& problem, const Task& task,
                  const RefusedForm& refused_form) {
    const problems::Statement* statement = edited_statement(ctx, request, task);
    const auto& groups = task.definition.groups;
    const std::string group = groups.empty() ? "" : groups.back().name;
    const std::string language = statement != nullptr ? statement->language : std::string{tag_of(ctx.locale)};
    Data forms{{"statement", Data{{"language", language}, {"shown", language}}},
               {"solution", Data{{"compiler", solution_language(ctx, task)}, {"rewrite", ""}}},
               {"test", Data{{"input", ""}, {"answer", ""}, {"name", ""}, {"sample", ""}, {"group", group}}},
               {"files", Data{{"encoding", ""}, {"group", group}}},
               {"more", Data{{"small", "3"}, {"edge", "2"}, {"largest", "2"}, {"group", group}}},
               {"settings", Data{}},
               {"advice", Data{}},
               {"editorial", Data{}},
               {"publish", Data{}}};
    for (auto& entry : forms) {
        const Facts facts = editor_facts(ctx, request, entry.key(), problem, task);
        Data form = stored_form(facts, entry.value().as_object());
        if (entry.key() == refused_form.name) {
            for (auto& field : form) {
                field.value() = request.text_area(field.key());
            }
        }
        form["error"] = entry.key() == refused_form.name ? refused_form.error : "";
        form["form_version"] = version_of(facts);
        entry.value() = std::move(form);
    }
    return forms;
}

// The menus, each with what its form holds chosen.
void add_menus(const Context& ctx, const Task& task, Data& forms) {
    const auto menu = [&](std::string_view form, std::string_view field, const http::Fields& choices) {
        Data& fields = forms.at(form).as_object();
        List options;
        for (const auto& [value, label] : choices) {
            options.push_back(option_data(value, label, fields.at(field).as_string()));
        }
        fields[fmt::format("{}_options", field)] = std::move(options);
    };
    http::Fields languages;
    for (const auto& language : ctx.app.environment.languages) {
        if (language.installed) {
            languages.add(language.id, language.name);
        }
    }
    http::Fields groups;
    for (const auto& group : task.definition.groups) {
        groups.add(group.name, group.name);
    }
    http::Fields difficulties{{"0", ctx.tr("Not rated")}};
    for (int level = 1; level <= problems::limits::difficulty; ++level) {
        difficulties.add(std::to_string(level), std::to_string(level));
    }
    using enum service::Compare;
    const auto way = [](service::Compare compare) { return std::string{name_of(compare)}; };
    menu("solution", "compiler", languages);
    menu("test", "group", groups);
    menu("files", "group", groups);
    menu("more", "group", groups);
    menu("settings", "difficulty", difficulties);
    menu("settings", "compare",
         {{way(automatic), ctx.tr("Automatic: line by line, and numbers as the answers suggest")},
          {way(tokens), ctx.tr("Word by word, in any letter case")},
          {way(case_sensitive), ctx.tr("Word by word, and letter case counts")},
          {way(lines), ctx.tr("Line by line, but for spaces at the ends")},
          {way(exact), ctx.tr("Exactly, byte by byte")}});
}

// Short data is shown, and of longer data the size.
Data test_part(Context& ctx, const Hash& content) {
    constexpr ByteSize longest_shown{160};
    const ByteSize size = service::size_of_content(ctx.app, content);
    return {{"size", size_text(size)},
            {"text", size <= longest_shown ? service::read_content(ctx.app, content, size) : ""}};
}

Data test_line(Context& ctx, const Test& test) {
    return {{"name", test.info.name},
            {"query", http::with_query("", {{"name", test.info.name}})},
            {"sample", test.info.sample},
            {"group", test.info.group},
            {"input", test_part(ctx, test.input)},
            {"answer", test.answer.hex.empty() ? boost::json::value{} : test_part(ctx, test.answer)},
            {"reason", ""}};
}

Data test_table(Context& ctx, const Request& request, const Problem& problem, const ProblemState& state) {
    const Paging paging{request.query, state.held.size() + state.task.tests.size()};
    List lines;
    for (std::size_t i = paging.begin(); i < paging.end(); ++i) {
        const bool held = i < state.held.size();
        Data line = test_line(ctx, held ? state.held[i].test : state.task.tests[i - state.held.size()]);
        line["reason"] = held ? ctx.message(state.held[i].reason) : "";
        lines.push_back(std::move(line));
    }
    return {{"any", !lines.empty()},
            {"lines", lines},
            {"judged", state.task.tests.size()},
            {"held", state.held.size()},
            {"has_sample", !samples_of(state.task).empty()},
            {"pager", paging.data(admin_address(problem), {})}};
}

boost::json::value advice_data(const ProblemState& state) {
    const auto advice = service::time_advice(state);
    if (!advice) {
        return nullptr;
    }
    const auto limit = state.task.definition.time_limit.value();
    return Data{{"needed", duration_text(advice->needed)}, {"suggested", duration_text(advice->limit)},
                {"seconds", seconds_text(advice->limit)},  {"present", duration_text(limit)},
                {"differs", advice->limit != limit},       {"tight", advice->limit > limit}};
}

Response render_editor(Context& ctx, const Request& request, const RefusedForm& refused_form, const Data& added) {
    const Problem problem = admin_problem(ctx, request);
    const ProblemState state = service::state_of(ctx.app, problem.id);
    const problems::Definition& definition = state.task.definition;
    Data forms = editor_forms(ctx, request, problem, state.task, refused_form);
    add_menus(ctx, state.task, forms);
    List languages;
    for (const auto& statement : definition.statements) {
        languages.emplace_back(statement.language);
    }
    List pictures;
    for (const auto& [name, key] : definition.statement_files) {
        pictures.emplace_back(name);
    }
    const problems::Statement* statement = edited_statement(ctx, request, state.task);
    const std::string_view text = forms.at("statement").at("text").as_string();
    ctx.here = admin_address(problem);
    return render_admin_page(
        ctx, "/admin/problems",
        {.name = "admin/problems/editor", .title = problem.title, .scripts = {"statement", "writing"}},
        {{"id", problem.id},
         {"heading", title_of(problem, ctx.locale)},
         {"explaining", prospects_data(ctx, problem)},
         {"is_hidden", problem.hidden},
         {"revision", number(problem.revision)},
         {"preview", markdown_to_html(text, problem_address(problem.id) + "/files/")},
         {"has_statement", statement != nullptr},
         {"not_markdown", statement != nullptr && statement->format != problems::StatementFormat::markdown},
         {"languages", languages.size() > 1 ? languages : List{}},
         {"has_pictures", !pictures.empty()},
         {"pictures", pictures},
         {"has_solution", service::reference_of(ctx.app, definition) != nullptr},
         {"can_make_tests", definition.solver && !state.task.tests.empty()},
         {"has_checker", definition.checker.has_value()},
         {"has_groups", !definition.groups.empty()},
         {"advice", advice_data(state)},
         {"tests", test_table(ctx, request, problem, state)},
         {"added", added.empty() ? boost::json::value{} : added},
         {"forms", forms}});
}

}  // namespace

service::EditableProblem admin_problem(Context& ctx, const Request& request) {
    return service::editable_problem(ctx.app, ctx.viewer, request.param("id")).value();
}

std::string admin_address(const Problem& problem) {
    return "/admin/problems/" + problem.id;
}

List message_list(const Context& ctx, const std::vector<Message>& messages) {
    List texts;
    for (const Message& message : messages) {
        texts.emplace_back(ctx.message(message));
    }
    return texts;
}

Response editor_page(Context& ctx, const Request& request, const Data& added) {
    return render_editor(ctx, request, {}, added);
}

Response refused_problem_form(Context& ctx, const Request& request, std::string_view form, const Refusal& refusal) {
    return refused(render_editor(ctx, request, {form, ctx.message(refusal)}, {}), refusal);
}

Facts editor_facts(Context& ctx, const Request& request, std::string_view form, const Problem& problem,
                   const Task& task) {
    if (form == "statement") {
        const problems::Statement* statement = edited_statement(ctx, request, task);
        const bool editable = statement != nullptr && statement->format == problems::StatementFormat::markdown;
        return {{"text", ctx.tr("Statement"), {editable ? stored_text(ctx, task, statement->file) : ""}}};
    }
    if (form == "editorial") {
        return {{"editorial", ctx.tr("Editorial"), {stored_text(ctx, task, task.definition.editorial)}}};
    }
    if (form == "advice") {
        return {{"limit", ctx.tr("Time limit in seconds"), {seconds_text(problem.time_limit)}}};
    }
    return form == "settings"   ? settings_facts(ctx, problem, task.definition)
           : form == "solution" ? solution_facts(ctx, task)
                                : Facts{};
}

}  // namespace gavel::web
