// The admin's page for one problem's explanations: its grammar, flagged inputs, and what students are told.
#include <boost/describe/enum_to_string.hpp>

#include "judge/service/explain/explanations.hpp"
#include "judge/service/explain/flags.hpp"
#include "judge/service/explain/grammars.hpp"
#include "judge/service/explain/readiness.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/ownership.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/errors.hpp"
#include "web/core/form_version.hpp"
#include "web/pages/explain/readiness.hpp"
#include "web/pages/statement.hpp"

namespace gavel::web {
namespace {

constexpr std::size_t most_example_seeds = 5;

service::EditableProblem explained_problem(Context& ctx, const Request& request) {
    return service::editable_problem(ctx.app, ctx.viewer, request.param("id"));
}

std::string explaining_address(const Problem& problem) {
    return fmt::format("/admin/problems/{}/explanations", problem.id);
}

Facts rule_facts(const Context& ctx, const store::ExplanationRules& rules) {
    return {checkbox_fact("enabled", ctx.tr("Explain failures, except during a contest"), rules.enabled),
            checkbox_fact("hidden_tests", ctx.tr("Also show inputs that were shrunk from hidden tests"),
                          rules.hidden_tests)};
}

Facts grammar_facts(const Context& ctx, const std::optional<service::InputGrammar>& found) {
    return {{"grammar", ctx.tr("The grammar of the input"), {found ? found->grammar.text() : ""}}};
}

List flags_data(Context& ctx, const Problem& problem, const std::optional<service::InputGrammar>& found) {
    List flags;
    for (const store::Flag& flag : service::flags_of(ctx.app, problem)) {
        const Excerpt input = excerpt_of(flag.input);
        flags.push_back(Data{{"submission", number(flag.submission)},
                             {"note", flag.note},
                             {"input", input.text},
                             {"cut", input.cut || flag.cut},
                             {"ruled_out", found && !flag.cut && found->grammar.fault_in(flag.input)}});
    }
    return flags;
}

List disputes_data(Context& ctx, const Problem& problem) {
    List disputes;
    for (const DisputedInput& dispute : service::disputed_inputs_of(ctx.app, problem)) {
        disputes.push_back(Data{{"against", dispute.against},
                                {"votes", dispute.votes},
                                {"input", dispute.input},
                                {"expected", dispute.expected},
                                {"output", dispute.output}});
    }
    return disputes;
}

std::string example_input(const problems::Grammar& grammar) {
    for (std::size_t seed = 1; seed <= most_example_seeds; ++seed) {
        if (const auto input = grammar.generate(seed, problems::Grammar::Size::small)) {
            return excerpt_of(*input).text;
        }
    }
    return "";
}

// A refused grammar is shown as it was typed.
Response explaining_page(Context& ctx, const Problem& problem, const std::optional<std::string>& typed = {},
                         const std::string& error = "") {
    const auto rules = service::explanation_rules(ctx.app, problem);
    const auto task = service::task_of(ctx.app, problem.id);
    std::optional<service::InputGrammar> found;
    std::string failure;
    try {
        found = service::grammar_of(ctx.app, *task);
    } catch (const Refused& none) {
        failure = ctx.message(none.refusal);
    }
    Data grammar{{"text", typed.value_or(found ? found->grammar.text() : "")},
                 {"error", error},
                 {"failure", failure},
                 {"example", found ? example_input(found->grammar) : ""},
                 {"form_version", version_of(grammar_facts(ctx, found))}};
    for (const auto origin :
         {service::GrammarOrigin::admin, service::GrammarOrigin::package, service::GrammarOrigin::inferred}) {
        grammar[fmt::format("from_{}", boost::describe::enum_to_string(origin, ""))] = found && found->origin == origin;
    }
    return render_admin_page(ctx, "/admin/problems", {.name = "explain/settings", .title = ctx.tr("Explanations")},
                             {{"problem", problem.id},
                              {"title", title_of(problem, ctx.locale)},
                              {"address", explaining_address(problem)},
                              {"explaining", readiness_data(ctx, problem)},
                              {"grammar", task->definition.calls ? boost::json::value{} : grammar},
                              {"disputes", disputes_data(ctx, problem)},
                              {"flags", flags_data(ctx, problem, found)},
                              {"rules", Data{{"enabled", rules.enabled},
                                             {"hidden_tests", rules.hidden_tests},
                                             {"form_version", version_of(rule_facts(ctx, rules))}}}});
}

Response show_explaining(Context& ctx, const Request& request) {
    return explaining_page(ctx, explained_problem(ctx, request));
}

Response save_explanation_rules(Context& ctx, const Request& request) {
    const auto problem = explained_problem(ctx, request);
    const auto unchanged =
        check_version(ctx, request, [&] { return rule_facts(ctx, service::explanation_rules(ctx.app, problem)); });
    service::set_explanation_rules(ctx.app, ctx.viewer, problem,
                                   {!request.field("enabled").empty(), !request.field("hidden_tests").empty()});
    ctx.flash(ctx.tr("The rules for explanations are saved."));
    return http::see_other(explaining_address(problem));
}

Response save_grammar(Context& ctx, const Request& request) {
    const auto problem = explained_problem(ctx, request);
    const auto unchanged = check_version(ctx, request, [&] {
        const auto task = service::task_of(ctx.app, problem.id);
        return grammar_facts(ctx, unless_refused([&] { return service::grammar_of(ctx.app, *task); }));
    });
    if (!request.field("unset").empty()) {
        service::unset_grammar(ctx.app, ctx.viewer, problem);
        ctx.flash(ctx.tr("Your grammar is removed."));
        return http::see_other(explaining_address(problem));
    }
    const std::string text = request.text_area("grammar");
    const auto again = [&](const std::string& error) { return explaining_page(ctx, problem, text, error); };
    return act_on_form(ctx, again, [&] {
        const auto saved = service::set_grammar(ctx.app, ctx.viewer, problem, text);
        ctx.flash(saved.warning ? ctx.message(*saved.warning) : ctx.tr("The grammar is saved."));
        return http::see_other(explaining_address(problem));
    });
}

SubmissionId posted_submission(const Request& request) {
    return SubmissionId{parse_number<std::int64_t>(request.field("submission")).value_or(0)};
}

Response choose_solution(Context& ctx, const Request& request) {
    const auto problem = explained_problem(ctx, request);
    const SubmissionId id = posted_submission(request);
    service::adopt_solution(ctx.app, ctx.viewer, problem, id);
    ctx.flash(ctx.tr("Submission {0} now counts as a right solution.", number(id)));
    return http::see_other(explaining_address(problem));
}

Response dismiss_flagged_input(Context& ctx, const Request& request) {
    const auto problem = explained_problem(ctx, request);
    service::dismiss_flag(ctx.app, ctx.viewer, problem, posted_submission(request));
    return http::see_other(explaining_address(problem));
}

}  // namespace

Routes admin_explaining_routes() {
    using enum Credentials;
    return {{"GET", "/admin/problems/{id}/explanations", show_explaining, Access::staff, session, Lane::jobs},
            {"POST", "/admin/problems/{id}/explanations", save_explanation_rules, Access::staff},
            {"POST", "/admin/problems/{id}/explanations/grammar", save_grammar, Access::staff, session, Lane::jobs},
            {"POST", "/admin/problems/{id}/explanations/solution", choose_solution, Access::staff},
            {"POST", "/admin/problems/{id}/explanations/dismiss", dismiss_flagged_input, Access::staff}};
}

}  // namespace gavel::web
