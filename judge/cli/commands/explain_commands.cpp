// problem harden, spec, generate and explanations, and submission explain.
#include <boost/describe/enum_to_string.hpp>
#include <boost/json/array.hpp>
#include <boost/json/serialize.hpp>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <random>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/results.hpp"
#include "judge/service/explain/explaining.hpp"
#include "judge/service/explain/explanations.hpp"
#include "judge/service/explain/flags.hpp"
#include "judge/service/explain/grammars.hpp"
#include "judge/service/explain/hardening.hpp"
#include "judge/service/explain/inputs.hpp"
#include "judge/service/explain/readiness.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::cli {
namespace {

Exit submission_explain(Invocation& call) {
    service::App& app = call.app();
    const Admin admin = the_judge();
    const SubmissionId id{call.integer("N", 1, std::numeric_limits<std::int64_t>::max()).value()};
    const auto release = either_flag(call, "--release", "--withhold");
    const auto view = service::view_submission(app, admin, id);
    service::explain_submission(app, view.submission, true);
    if (call.flag("--dismiss-flag")) {
        service::dismiss_flag(app, admin, service::editable_problem(app, admin, view.submission.problem), id);
    }
    if (release) {
        service::release_explanation(app, admin, id, *release);
    }
    const auto explanation = service::explanation_json(service::whole_explanation(app, admin, view));
    call.json() ? print_json(explanation) : print_explanation(explanation, service::submitted_files(app, admin, id));
    return Exit::success;
}

Exit problem_explanations(Invocation& call) {
    const auto problem = problem_argument(call);
    const auto enabled = either_flag(call, "--on", "--off");
    const auto hidden_tests = either_flag(call, "--allow-hidden", "--withhold-hidden");
    auto rules = service::explanation_rules(call.app(), problem);
    if (enabled || hidden_tests) {
        rules = {enabled.value_or(rules.enabled), hidden_tests.value_or(rules.hidden_tests)};
        service::set_explanation_rules(call.app(), the_judge(), problem, rules);
    }
    if (const auto submission = call.integer("--solution", 1, std::numeric_limits<std::int64_t>::max())) {
        service::adopt_solution(call.app(), the_judge(), problem, SubmissionId{*submission});
    }
    const service::Readiness readiness = service::readiness_of(call.app(), the_judge(), problem);
    const std::string next_step = readiness.next_step ? readiness.next_step->english() : "";
    boost::json::array flagged;
    for (const store::Flag& flag : service::flags_of(call.app(), problem)) {
        flagged.emplace_back(number(flag.submission));
    }
    boost::json::array disputed;
    for (const DisputedInput& dispute : service::disputed_inputs_of(call.app(), problem)) {
        disputed.emplace_back(valid_utf8(dispute.input));
    }
    if (call.json()) {
        print_json(boost::json::object{{"enabled", rules.enabled},
                                       {"hidden_tests", rules.hidden_tests},
                                       {"ability", readiness.ability.english()},
                                       {"next_step", next_step},
                                       {"flagged", flagged},
                                       {"disputed", disputed}});
        return Exit::success;
    }
    fmt::print("Explanations of {} are {} for students, {} inputs shrunk from hidden tests.\n{}\n", problem.id,
               rules.enabled ? "on" : "off", rules.hidden_tests ? "with" : "without", readiness.ability.english());
    if (readiness.next_step) {
        fmt::print("To improve this: {}{}\n", next_step,
                   readiness.suggested ? fmt::format(" Try --solution {}.", number(readiness.suggested->id)) : "");
    }
    if (!flagged.empty()) {
        fmt::print("Students have flagged the inputs of these submissions: {}\n", boost::json::serialize(flagged));
    }
    if (!disputed.empty()) {
        fmt::print("Most accepted programs disagree with the solution on: {}\n", boost::json::serialize(disputed));
    }
    return Exit::success;
}

Exit problem_spec(Invocation& call) {
    const auto problem = problem_argument(call);
    const auto set = either_flag(call, "--set", "--unset");
    if (set == true) {
        const std::string text = file_bytes(call.text("--set"), ByteSize{problems::Grammar::longest_text});
        if (const auto warning = service::set_grammar(call.app(), the_judge(), problem, text).warning) {
            print_note(warning->english());
        }
    } else if (set == false) {
        service::unset_grammar(call.app(), the_judge(), problem);
        if (service::task_of(call.app(), problem.id)->definition.calls) {
            return Exit::success;
        }
    }
    const auto found = service::grammar_of(call.app(), *service::task_of(call.app(), problem.id));
    if (call.json()) {
        print_json(boost::json::object{{"text", found.grammar.text()},
                                       {"origin", boost::describe::enum_to_string(found.origin, "")}});
    } else {
        fmt::print("{}", found.grammar.text());
    }
    return Exit::success;
}

void print_rules(const Invocation& call, const std::vector<problems::InputRule>& rules) {
    boost::json::array items;
    for (const problems::InputRule& rule : rules) {
        std::string text = rule.text.english();
        for (const auto& [words, bound] : {std::pair{"at least", &rule.low}, {"at most", &rule.high}}) {
            if (*bound) {
                const auto& [key, value] = **bound;
                text += fmt::format(", {} {}{}", words, value.english(), key.empty() ? "" : " [" + key + "]");
            }
        }
        items.push_back(boost::json::object{{"depth", rule.depth}, {"text", text}});
        if (!call.json()) {
            fmt::print("{:{}}{}\n", "", 2 * rule.depth, text);
        }
    }
    if (call.json()) {
        print_json(items);
    }
}

Exit problem_rules(Invocation& call) {
    const auto problem = problem_argument(call);
    const problems::Definition definition = service::task_of(call.app(), problem.id)->definition;
    if (!definition.calls && (!definition.admin_grammar.empty() || !definition.package_grammars.empty())) {
        throw bad_input(
            "The rules of {0} are written or confirmed. 'gavel problem spec {0}' prints them, and with --unset takes "
            "back your own.",
            problem.id);
    }
    service::ProblemEdit edit;
    for (std::string_view bound : call.list("--bound")) {
        if (bound.find('=') == std::string_view::npos) {
            throw bad_input("Give a bound as in --bound n.max=1000.");
        }
        const std::string key{take_until(bound, "=")};
        edit.bounds[key] = bound;
    }
    if (!edit.bounds.empty()) {
        service::edit_problem(call.app(), the_judge(), problem, edit);
    }
    print_rules(call, service::inferred_rules(call.app(), *service::task_of(call.app(), problem.id)).in_words);
    if (call.flag("--confirm")) {
        service::confirm_rules(call.app(), the_judge(), problem);
        const ProblemState state = service::state_of(call.app(), problem.id);
        print_note(fmt::format("Confirmed. The problem has {} judged, and {} held back.",
                               counted(std::ssize(state.task.tests), "test"), state.held.size()));
    } else if (definition.validators.empty() && definition.admin_grammar.empty()) {
        print_note(fmt::format("If the statement says the same: gavel problem rules {} --confirm", problem.id));
    }
    return Exit::success;
}

Exit problem_generate(Invocation& call) {
    const auto seed = call.integer("--seed", 0, std::numeric_limits<std::int64_t>::max());
    const service::InputOrder order{.seed = seed ? static_cast<std::uint64_t>(*seed) : std::random_device{}(),
                                    .size = call.option("--size").value_or("small"),
                                    .for_tests = false};
    const auto problem = problem_argument(call);
    const std::string input = service::generate_inputs(call.app(), problem, order).front();
    if (call.json()) {
        print_json(boost::json::object{{"input", input}, {"seed", order.seed}});
    } else {
        fmt::print("{}", input);
    }
    return Exit::success;
}

std::string progress_line(const explain::HardenProgress& progress) {
    using enum explain::HardenProgress::Stage;
    if (progress.stage == searching) {
        return fmt::format("Searching: {} inputs, {} programs exposed", progress.total, progress.done);
    }
    return fmt::format("{} {} of {}", progress.stage == compiling ? "Compiled solution" : "Tested mutant",
                       progress.done, progress.total);
}

service::HardenReport harden_with_progress(Invocation& call, const Problem& problem, std::chrono::milliseconds budget) {
    const bool terminal = ::isatty(STDERR_FILENO) != 0;
    const std::chrono::milliseconds pace{terminal ? 100 : 5000};
    Time shown;
    auto report = service::harden_problem(call.app(), problem, budget, [&](const auto& progress) {
        if (current_time() - shown >= pace) {
            shown = current_time();
            fmt::print(stderr, "{}{}", progress_line(progress), terminal ? "\x1b[K\r" : "\n");
        }
    });
    fmt::print(stderr, "{}", terminal ? "\x1b[K" : "");
    return report;
}

boost::json::object hardening_json(const service::HardenReport& report, const service::AppliedHardening& applied) {
    const explain::Hardening& found = report.findings;
    boost::json::array survivors;
    for (const explain::Survivor& survivor : found.survivors) {
        survivors.push_back(boost::json::object{{"file", valid_utf8(survivor.solution)},
                                                {"line", survivor.line},
                                                {"before", valid_utf8(survivor.before)},
                                                {"after", valid_utf8(survivor.after)},
                                                {"exposed", survivor.exposed},
                                                {"inputs_passed", survivor.inputs}});
    }
    boost::json::array submissions;
    for (const SubmissionId id : report.wrongly_accepted) {
        submissions.emplace_back(number(id));
    }
    return {{"mutants", found.mutants()},
            {"killed", found.killed},
            {"survivors", found.survivors.size()},
            {"wrongly_accepted", submissions.size()},
            {"added_tests", applied.added},
            {"held_tests", applied.held},
            {"exposed", std::ranges::count(found.survivors, true, &explain::Survivor::exposed)},
            {"untried", found.untried},
            {"out_of_time", found.out_of_time || found.untried > 0},
            {"inputs", found.inputs},
            {"validated", found.validated},
            {"proposed_tests", found.proposals.size()},
            {"surviving_mutants", survivors},
            {"wrong_submissions", submissions}};
}

void print_hardening(const Problem& problem, const service::HardenReport& report,
                     const std::optional<service::AppliedHardening>& applied) {
    const explain::Hardening& found = report.findings;
    for (const bool exposed : {false, true}) {
        for (const explain::Survivor& survivor : found.survivors) {
            if (survivor.exposed == exposed) {
                fmt::print("{}:{}: {}\n  - {}\n  + {}\n", one_line(survivor.solution), survivor.line,
                           exposed ? "exposed by a generated input"
                                   : fmt::format("possibly equivalent ({} generated inputs)", survivor.inputs),
                           one_line(survivor.before), one_line(survivor.after));
            }
        }
    }
    for (const SubmissionId id : report.wrongly_accepted) {
        fmt::print("Submission {} is accepted but wrong.\n", number(id));
    }
    fmt::print("The tests kill {} of {}. Generated inputs ({}) expose {} of the survivors.\n", found.killed,
               counted(found.mutants(), "mutant"), found.inputs,
               std::ranges::count(found.survivors, true, &explain::Survivor::exposed));
    if (found.inputs == 0 && found.out_of_time) {
        fmt::print("No submission was checked.\n");
    } else if (found.inputs == 0) {
        fmt::print("No input could be generated, so no submission was checked. See: gavel problem explanations {}\n",
                   problem.id);
    } else if (!found.validated) {
        fmt::print("The inputs are only modelled on the tests. Check their rules: gavel problem rules {}\n",
                   problem.id);
    }
    if (found.out_of_time) {
        fmt::print("The time ran out while the solutions were compiled; give a larger --budget.\n");
    } else if (found.untried > 0) {
        fmt::print("The time ran out before {} more; give a larger --budget.\n", counted(found.untried, "mutant"));
    } else if (found.mutants() == 0) {
        fmt::print("Mutants need an accepted solution that is one file of C++ and passes the tests.\n");
    }
    if (applied && applied->held > 0) {
        fmt::print("Held back {}. To check and confirm the rules that they were made from: gavel problem rules {}\n",
                   counted(applied->held, "test"), problem.id);
    }
    if (applied && applied->added > 0) {
        fmt::print("Added {}. To judge earlier submissions on them: gavel rejudge --problem {}\n",
                   counted(applied->added, "test"), problem.id);
    } else if (!applied && !found.proposals.empty()) {
        fmt::print("Found {} worth adding; --apply searches again and adds what it finds.\n",
                   counted(std::ssize(found.proposals), "input"));
    }
}

Exit problem_harden(Invocation& call) {
    const std::chrono::milliseconds budget =
        std::chrono::seconds{call.integer("--budget", 1, service::longest_harden_budget.count())
                                 .value_or(service::default_harden_budget.count())};
    const auto problem = problem_argument(call);
    const bool apply = call.flag("--apply");
    // Adding a test runs every accepted solution on it, which needs its share of the budget.
    const auto report = harden_with_progress(call, problem, apply ? budget * 7 / 8 : budget);
    std::optional<service::AppliedHardening> added;
    if (apply) {
        added = service::apply_hardening(call.app(), the_judge(), problem, report);
    }
    call.json() ? print_json(hardening_json(report, added.value_or(service::AppliedHardening{})))
                : print_hardening(problem, report, added);
    return Exit::success;
}

}  // namespace

std::vector<Command> explain_commands() {
    using enum Parameter::Kind;
    return {
        {"problem harden",
         "Measure the tests with mutants, and find the ones that are missing",
         {problem_parameter,
          {"--apply", flag, "Add the inputs that it finds as tests"},
          {"--budget", optional, "How long it may take (default: 120)", "SECONDS"},
          slots_parameter},
         "problem harden PROBLEM --apply",
         problem_harden},
        {"problem spec",
         "Print the grammar of the input as Checktestdata, or change it",
         {problem_parameter,
          {"--set", optional, "Use the grammar in this file from now on", "FILE"},
          {"--unset", flag, "Go back to the package's grammar, or the one inferred from the tests"}},
         "problem spec PROBLEM --set input.ctd",
         problem_spec},
        {"problem rules",
         "Print in words the rules of the input that the tests suggest, and confirm them",
         {problem_parameter,
          {"--bound", list, "Bounds that the tests do not reach, by their names in brackets", "NAME=NUMBER"},
          {"--confirm", flag, "Release the tests that were made from them; new tests must then keep them"}},
         "problem rules PROBLEM --bound n.max=1000 --confirm",
         problem_rules},
        {"problem generate",
         "Print a new input",
         {problem_parameter,
          {"--seed", optional, "The same seed gives the same input (default: a random one)", "N"},
          {"--size", optional, "small (the default), mixed or large", "SIZE"}},
         "problem generate PROBLEM --seed 7 --size large",
         problem_generate},
        {"problem explanations",
         "Show or change what students are told about a failure",
         {problem_parameter,
          {"--on", flag, "Explain failures to students (the default)"},
          {"--off", flag, "Explain them to admins only"},
          {"--allow-hidden", flag, "Show students inputs that were shrunk from hidden tests"},
          {"--withhold-hidden", flag, "Keep those from students (the default)"},
          {"--solution", optional, "Count this accepted submission as a right solution", "N"}},
         "problem explanations PROBLEM --off",
         problem_explanations},
        {"submission explain",
         "Show why a submission failed",
         {{"N", required, "The submission's number"},
          {"--release", flag, "Let its author see it even if it comes from a hidden test"},
          {"--withhold", flag, "Take that back"},
          {"--dismiss-flag", flag, "Remove its author's flag from the input"}},
         "submission explain 42 --release",
         submission_explain},
    };
}

}  // namespace gavel::cli
