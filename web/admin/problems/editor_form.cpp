#include "web/admin/problems/editor_form.hpp"

#include <algorithm>

#include "judge/pipeline/compile/sources.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/reference.hpp"
#include "judge/service/problems/text_editing.hpp"
#include "problems/limits.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"
#include "web/admin/problems/uploads.hpp"
#include "web/core/setting_fields.hpp"
#include "web/pages/statement.hpp"

namespace gavel::web {
namespace {

constexpr std::string_view bound_prefix = "bound/";
constexpr std::string_view starter_prefix = "starter/";

// As a text area sends it back.
std::string stored_text(Context& ctx, const Task& task, const problems::FileKey& key) {
    const std::string bytes =
        key.empty() ? "" : service::read_content(ctx.app, task.files.at(key), problems::limits::text_size);
    return replaced(replaced(valid_utf8(bytes), "\r\n", "\n"), "\r", "\n");
}

void add_solution_facts(Context& ctx, const Task& task, Facts& facts) {
    const problems::Program* program = service::reference_of(ctx.app, task.definition);
    const bool shown = program != nullptr && program->files.size() == 1;
    facts.push_back(
        {"source", ctx.tr("Solution"), {shown ? stored_text(ctx, task, program->files.begin()->second) : ""}});
    const auto* language = shown ? pipeline::language_of(*program, ctx.app.environment.languages) : nullptr;
    if (language != nullptr && language->installed) {
        facts.push_back({"compiler", ctx.tr("Language"), {language->id}});
    }
}

void add_starter_facts(Context& ctx, const Task& task, Facts& facts) {
    const problems::Folder& starters = task.definition.starters;
    for (const auto& [field, language] : starter_fields(ctx, task)) {
        facts.push_back({field,
                         ctx.tr("Starter code"),
                         {starters.contains(language) ? stored_text(ctx, task, starters.at(language)) : ""}});
    }
}

void add_bound_facts(Context& ctx, const Task& task, Facts& facts) {
    const auto rules = shown_rules(ctx.app, task).value_or(service::InferredRules{});
    for (const problems::InputRule& rule : rules.in_words) {
        for (const auto& bound : {rule.low, rule.high}) {
            if (bound && !bound->key.empty()) {
                facts.push_back({bound_field(*bound), ctx.tr("The bound {0}", bound->key), {bound->value.quotation}});
            }
        }
    }
}

}  // namespace

std::string edited_language(const Context& ctx, const Task& task, const std::string& asked) {
    if (service::is_language_tag(asked) || statement_in(task, asked) != nullptr) {
        return asked;
    }
    const problems::Statement* nearest = choose_statement(task, ctx.locale, "");
    return nearest != nullptr ? nearest->language : std::string{tag_of(ctx.locale)};
}

const problems::Statement* statement_in(const Task& task, const std::string& language) {
    const problems::Statement* statement = choose_statement(task, Locale::en, language);
    return statement != nullptr && statement->language == language ? statement : nullptr;
}

std::optional<service::InferredRules> shown_rules(service::App& app, const Task& task) {
    const problems::Definition& definition = task.definition;
    if (definition.generator || !definition.admin_grammar.empty() || !definition.package_grammars.empty() ||
        is_led_by_checker(definition) || !service::is_grammar_at_hand(app, task)) {
        return std::nullopt;
    }
    return unless_refused([&] { return service::inferred_rules(app, task); });
}

std::string bound_field(const problems::InputRule::Bound& bound) {
    return std::string{bound_prefix} + bound.key;
}

std::map<std::string, std::string> starter_fields(const Context& ctx, const Task& task) {
    const problems::Definition& definition = task.definition;
    std::vector<std::string> languages = definition.languages;
    std::ranges::transform(definition.starters, std::back_inserter(languages), &problems::Folder::value_type::first);
    const auto* of_solution =
        definition.solver ? pipeline::language_of(*definition.solver, ctx.app.languages) : nullptr;
    languages.push_back(of_solution != nullptr ? of_solution->icpc_code : "");
    std::map<std::string, std::string> fields;
    for (const std::string& language : languages) {
        if (!language.empty() || languages.size() == 1) {
            fields[std::string{starter_prefix} + language] = language;
        }
    }
    return fields;
}

std::string digest_of_rules(const service::InferredRules& rules) {
    return hash_of(rules.checktestdata).hex;
}

std::string seconds_text(std::chrono::milliseconds time) {
    return fmt::format("{}", std::chrono::duration<double>{time}.count());
}

Facts editor_facts(Context& ctx, const Problem& problem, const Task& task, const std::string& language) {
    const problems::Definition& definition = task.definition;
    const problems::Statement* statement = statement_in(task, language);
    // An empty box stands for a statement in another format.
    const bool editable = statement != nullptr && statement->format == problems::StatementFormat::markdown;
    Facts facts = setting_facts(ctx, service::problem_settings(), problem);
    facts.push_back({"text", ctx.tr("Statement"), {editable ? stored_text(ctx, task, statement->file) : ""}});
    facts.push_back({"editorial", ctx.tr("Editorial"), {stored_text(ctx, task, definition.editorial)}});
    add_solution_facts(ctx, task, facts);
    add_starter_facts(ctx, task, facts);
    add_bound_facts(ctx, task, facts);
    return facts;
}

service::ProblemEdit typed_edit(const http::Request& request, const Facts& facts, const std::string& language) {
    // The form shows only the nearest to a package's own settings and texts, so what is untouched must stay.
    const auto changed = [&](std::string_view name) -> std::optional<std::string> {
        const auto fact = std::ranges::find(facts, name, &Fact::name);
        const bool differs =
            fact != facts.end() && request.form.has(name) && request.text_area(name) != fact->values.at(0);
        return differs ? std::optional{request.text_area(name)} : std::nullopt;
    };
    service::ProblemEdit edit = chosen_pictures(request);
    edit.removed_pictures = request.form.all("removed_picture");
    edit.statement = request.form.has("removed_statement") ? "" : changed("text");
    if (const auto chosen = request.filled("language").value_or(language); edit.statement || chosen != language) {
        edit.language = chosen;
        edit.former_language = language;
    }
    edit.editorial = changed("editorial");
    for (const auto& setting : service::problem_settings()) {
        if (const auto typed = changed(setting.field)) {
            setting.member.set(edit, *typed);
        }
    }
    if (const auto suggested = parse_number<std::int64_t>(request.field("suggested_ms"))) {
        edit.time_limit = std::chrono::milliseconds{*suggested};
    }
    edit.rewrite_answers = request.form.has("rewrite");
    if (changed("source") || changed("compiler") || edit.rewrite_answers) {
        edit.solution = Source{request.field("compiler"), request.text_area("source")};
    }
    for (const Fact& fact : facts) {
        if (const auto bound = fact.name.starts_with(bound_prefix) ? changed(fact.name) : std::nullopt) {
            edit.bounds[fact.name.substr(bound_prefix.size())] = trimmed(*bound);
        }
        if (const auto code = fact.name.starts_with(starter_prefix) ? changed(fact.name) : std::nullopt) {
            edit.starters[fact.name == starter_prefix ? request.field("compiler")
                                                      : fact.name.substr(starter_prefix.size())] = *code;
        }
    }
    for (const http::Upload& file : uploads_in(request, "data_files")) {
        edit.data_files[file.filename] = file.path;
    }
    edit.removed_data_files = request.form.all("removed_data_file");
    return edit;
}

service::ProblemEdit chosen_pictures(const http::Request& request) {
    service::ProblemEdit edit;
    for (const http::Upload& picture : uploads_in(request, "pictures")) {
        edit.pictures[picture.filename] = picture.path;
    }
    return edit;
}

}  // namespace gavel::web
