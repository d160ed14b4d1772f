#include "web/admin/problems/editor.hpp"

#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <set>
#include <span>

#include "judge/service/accounts/drafts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/comparing.hpp"
#include "judge/service/problems/exercise.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/reference.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "problems/limits.hpp"
#include "problems/markdown/markdown.hpp"
#include "web/admin/page.hpp"
#include "web/admin/problems/editor_form.hpp"
#include "web/contests/paging.hpp"
#include "web/core/errors.hpp"
#include "web/pages/explain/readiness.hpp"
#include "web/pages/statement.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// The fields that show nothing of the problem.
Data blank_fields(const Context& ctx, const Task& task) {
    const auto& groups = task.definition.groups;
    return {{"compiler", service::usual_language(ctx.app, ctx.viewer)},
            {"rewrite", ""},
            {"group", groups.empty() ? "" : groups.back().name},
            {"input", ""},
            {"answer", ""},
            {"sample_calls", ""},
            {"hidden_calls", ""},
            {"test_name", ""},
            {"sample", ""},
            {"encoding", ""},
            {"small", "3"},
            {"edge", "2"},
            {"largest", "2"}};
}

Data editor_fields(const Request& request, const Facts& facts, Data fields, const EditorView& view) {
    for (const Fact& fact : facts) {
        fields[fact.name] = fact.values.at(0);
    }
    // Once the rest is saved, the facts have it.
    const bool saved = view.refused_at != "form";
    for (auto& field : fields) {
        const std::string_view name = field.key();
        const bool is_stored =
            std::ranges::count(facts, name, &Fact::name) > 0 || name == "rewrite" || name == "language";
        const bool of_new_test =
            name == "input" || name == "answer" || name == "test_name" || name == "sample" || name.ends_with("_calls");
        if (view.refusal && request.form.has(name) && (is_stored ? !saved : !of_new_test || view.keeps_new_tests)) {
            field.value() = request.text_area(name);
        }
    }
    fields["form_version"] = version_of(facts);
    return fields;
}

std::string own_name_of(const std::string& language) {
    if (const auto* known = std::ranges::find(locales, language, &LocaleInfo::tag); known != locales.end()) {
        return std::string{known->own_name};
    }
    const icu::Locale locale{language.c_str()};
    icu::UnicodeString name;
    std::string bytes;
    return locale.getDisplayName(locale, name).toUTF8String(bytes);
}

http::Fields statement_languages(const std::string& present) {
    http::Fields languages;
    for (const char* tag : {"en", "zh-CN", "zh-TW", "ar", "de", "es", "fa", "fr", "it", "ja", "kk",
                            "ko", "nl",    "pl",    "pt", "ro", "ru", "tr", "uk", "uz", "vi", present.c_str()}) {
        if (!languages.has(tag)) {
            languages.add(tag, own_name_of(tag));
        }
    }
    return languages;
}

// The problem's other statements, and those that the site's readers could still use.
List translation_links(const Task& task, const std::string& shown) {
    std::set<std::string> languages;
    for (const problems::Statement& statement : task.definition.statements) {
        languages.insert(statement.language);
    }
    for (const LocaleInfo& locale : task.definition.statements.empty() ? std::span<const LocaleInfo>{} : locales) {
        languages.emplace(locale.tag);
    }
    List links;
    for (const std::string& language : languages) {
        if (language != shown) {
            links.push_back(Data{{"query", http::with_query("", {{"language", language}})},
                                 {"name", own_name_of(language)},
                                 {"is_new", statement_in(task, language) == nullptr}});
        }
    }
    return links;
}

// The menus, each with what the form holds chosen.
void add_menus(const Context& ctx, const Task& task, const std::string& shown_language, Data& fields) {
    const auto menu = [&](std::string_view field, const http::Fields& choices) {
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
    menu("language", statement_languages(shown_language));
    menu("compiler", languages);
    menu("group", groups);
    menu("difficulty", difficulties);
    menu("compare", {{way(automatic), ctx.tr("Automatic: line by line, and numbers as the answers suggest")},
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
            {"unconfirmed", std::ranges::count(state.held, HeldFor::rules, &HeldTest::cause)},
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
                {"milliseconds", advice->limit.count()},   {"present", duration_text(limit)},
                {"differs", advice->limit != limit},       {"tight", advice->limit > limit}};
}

Data added_data(const Context& ctx, const service::AddedTests& added, std::vector<Message> warnings) {
    std::vector<Message> notes;
    int judged = 0;
    int held = 0;
    for (const service::AddedTest& test : added.tests) {
        if (test.duplicate) {
            notes.push_back(say("The test {0} already has this input, so nothing was added.", test.name));
        } else {
            ++(test.held ? held : judged);
        }
        if (test.cleaned) {
            notes.push_back(say("{0}: {1}", test.name, say("Its line ends, spaces or blank lines were cleaned.")));
        }
        for (const Message& warning : test.warnings) {
            warnings.push_back(say("{0}: {1}", test.name, warning));
        }
    }
    return {{"judged", judged},
            {"held", held},
            {"notes", message_list(ctx, notes)},
            {"warnings", message_list(ctx, warnings)},
            {"unmet", added.unmet_submissions}};
}

boost::json::value rules_data(Context& ctx, const Task& task, const Data& fields) {
    const auto rules = shown_rules(ctx.app, task);
    if (!rules) {
        return nullptr;
    }
    const auto end = [&](const std::optional<problems::InputRule::Bound>& bound) -> boost::json::value {
        if (!bound) {
            return nullptr;
        }
        const std::string field = bound->key.empty() ? "" : bound_field(*bound);
        return Data{{"field", field},
                    {"value", field.empty() ? boost::json::value(ctx.message(bound->value)) : fields.at(field)}};
    };
    List lines;
    for (const auto& [depth, text, low, high] : rules->in_words) {
        lines.push_back(
            Data{{"depth", depth}, {"sentence", ctx.message(text)}, {"low", end(low)}, {"high", end(high)}});
    }
    return Data{
        {"lines", lines}, {"seen", digest_of_rules(*rules)}, {"needs_confirming", task.definition.validators.empty()}};
}

Data exercise_data(const Context& ctx, const Task& task, const Data& fields) {
    List starters;
    bool in_use = !task.definition.data_files.empty();
    for (const auto& [field, language] : starter_fields(ctx, task)) {
        starters.push_back(Data{
            {"field", field}, {"name", service::name_of_language_code(ctx.app, language)}, {"code", fields.at(field)}});
        in_use = in_use || !fields.at(field).as_string().empty();
    }
    for (const char* field : {"languages", "forbidden_words", "required_words"}) {
        in_use = in_use || !fields.at(field).as_string().empty();
    }
    List data_files;
    for (const auto& [name, key] : task.definition.data_files) {
        data_files.emplace_back(name);
    }
    return {{"in_use", in_use}, {"starters", starters}, {"data_files", data_files}};
}

}  // namespace

service::EditableProblem admin_problem(Context& ctx, const Request& request) {
    return service::editable_problem(ctx.app, ctx.viewer, request.param("id"));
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

Response editor_page(Context& ctx, const Request& request, const EditorView& view) {
    const Problem problem = admin_problem(ctx, request);
    const ProblemState state = service::state_of(ctx.app, problem.id);
    const problems::Definition& definition = state.task.definition;
    const std::string language = edited_language(ctx, state.task, view.language);
    const problems::Statement* statement = statement_in(state.task, language);
    Data fields = blank_fields(ctx, state.task);
    fields["language"] = language;
    fields = editor_fields(request, editor_facts(ctx, problem, state.task, language), std::move(fields), view);
    add_menus(ctx, state.task, language, fields);
    Data errors;
    for (const std::string_view place : {"form", "adding", "rules", "publish"}) {
        errors[place] = Data{{"error", view.refusal && view.refused_at == place ? ctx.message(*view.refusal) : ""}};
    }
    List pictures;
    for (const auto& [name, key] : definition.statement_files) {
        pictures.emplace_back(name);
    }
    ctx.here = admin_address(problem);
    Response page = render_admin_page(
        ctx, "/admin/problems",
        {.name = "admin/problems/editor", .title = problem.title, .scripts = {"statement", "writing"}},
        {{"id", problem.id},
         {"heading", title_of(problem, ctx.locale)},
         {"explaining", readiness_data(ctx, problem)},
         {"is_hidden", problem.hidden},
         {"revision", number(problem.revision)},
         {"shown", language},
         {"preview", preview_html(ctx, problem, fields.at("text").as_string())},
         {"has_statement", statement != nullptr},
         {"has_any_statement", !definition.statements.empty()},
         {"not_markdown", statement != nullptr && statement->format != problems::StatementFormat::markdown},
         {"translations", translation_links(state.task, language)},
         {"pictures", pictures},
         {"exercise", exercise_data(ctx, state.task, fields)},
         {"has_solution", service::reference_of(ctx.app, definition) != nullptr},
         {"has_checker", definition.checker.has_value()},
         {"has_calls", definition.calls.has_value()},
         {"takes_calls", definition.calls || (state.task.tests.empty() && state.held.empty())},
         {"has_groups", !definition.groups.empty()},
         {"advice", advice_data(state)},
         {"tests", test_table(ctx, request, problem, state)},
         {"added", added_data(ctx, view.added, view.warnings)},
         {"rules", rules_data(ctx, state.task, fields)},
         {"rules_confirmed", service::are_rules_confirmed(definition)},
         {"errors", errors},
         {"form", fields}});
    return view.refusal ? refused(std::move(page), *view.refusal) : page;
}

std::string preview_html(const Context& ctx, const Problem& problem, std::string_view markdown) {
    try {
        return problems::markdown_to_html(markdown, problem_address(problem.id) + "/files/");
    } catch (const Refused& error) {
        return html_of(ctx, {.failure = error.refusal});
    }
}

}  // namespace gavel::web
