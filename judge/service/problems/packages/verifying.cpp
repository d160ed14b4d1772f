#include "judge/service/problems/packages/verifying.hpp"

#include <algorithm>
#include <numeric>

#include "judge/model/test_limits.hpp"
#include "judge/pipeline/workbench.hpp"
#include "judge/service/problems/packages/import_steps.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/problems/solutions.hpp"
#include "support/parallel.hpp"

namespace gavel::service {
namespace {

void validate_inputs(App& app, const Task& task, Verification& verification) {
    if (task.definition.validators.empty() && task.definition.package_grammars.empty() &&
        task.definition.admin_grammar.empty()) {
        verification.warnings.push_back(say("There is no input validator, so the inputs were not checked."));
        return;
    }
    try {
        for (const problems::Validator& validator : task.definition.validators) {
            std::ignore = app.slots.borrow()->workbench().tool(task, validator.program, say("the validator"));
        }
    } catch (const pipeline::BrokenProblem& error) {
        verification.errors.push_back(say("The inputs were not checked: {0}", error.cause));
        return;
    }
    std::vector<pipeline::Pipeline::Complaint> complaints(task.tests.size());
    for_each_index(task.tests.size(), app.settings.slots, [&](std::size_t i) {
        const auto slot = app.slots.borrow();
        complaints[i] = slot->validate(task, task.tests[i].info, slot->workbench().data(task.tests[i].input).path);
    });
    for (std::size_t i = 0; i < complaints.size(); ++i) {
        if (complaints[i]) {
            verification.invalid_inputs.push_back({task.tests[i].info.name, *complaints[i]});
        }
    }
}

bool has_partial_score(const Result& result) {
    const double most = std::accumulate(result.groups.begin(), result.groups.end(), 0.0,
                                        [](double sum, const GroupScore& group) { return sum + group.max_score; });
    return result.score > 0 && result.score < most;
}

// The legacy format asks of a crashing or too slow solution only that it be so on some test, even after a wrong answer.
bool fails_later_as_claimed(const problems::Solution& solution, const Result& result) {
    const std::vector<Verdict> expected = expected_verdicts(solution);
    return solution.verdicts.empty() && result.verdict == Verdict::wrong_answer &&
           std::ranges::any_of(result.tests, [&](const TestResult& test) {
               return test.verdict != Verdict::accepted && std::ranges::count(expected, test.verdict) > 0;
           });
}

VerifiedSolution verify_solution(App& app, const Task& task, const problems::Solution& solution) {
    using enum pipeline::Coverage;
    const std::vector<Verdict> expected = expected_verdicts(solution);
    const auto judge = [&](pipeline::Coverage coverage) {
        return app.slots.borrow()->judge(task, solution.program, {.coverage = coverage});
    };
    const auto is_expected = [&](Verdict verdict) { return std::ranges::count(expected, verdict) > 0; };
    // For a slow one, each further test would cost a whole time limit.
    const bool may_be_slow = expected.empty() || is_expected(Verdict::time_limit);
    VerifiedSolution verified{.file = path_of(solution), .result = judge(may_be_slow ? until_decided : every_test)};
    const Result& result = verified.result;
    if (!expected.empty()) {
        if (may_be_slow && result.verdict == Verdict::wrong_answer && !is_expected(result.verdict)) {
            verified.result = judge(every_test);
        }
        verified.ok = is_expected(result.verdict) || fails_later_as_claimed(solution, result);
        verified.expected = code_of(is_expected(result.verdict) ? result.verdict : expected.front());
    } else if (solution.folder == "partially_accepted") {
        verified.ok = has_partial_score(result);
        verified.expected = "partial";
    }
    verified.ok = verified.ok && result.verdict != Verdict::judge_error;
    return verified;
}

// ICPC juries run Python with PyPy, so a solution that is too slow is tried in its language's quicker form too.
std::optional<VerifiedSolution> verify_quicker(App& app, const Task& task, problems::Solution solution,
                                               const VerifiedSolution& slow) {
    const config::Language* used = config::find_language(app.languages, slow.result.language);
    if (slow.ok || slow.result.verdict != Verdict::time_limit || used == nullptr ||
        !solution.program.language.empty()) {
        return std::nullopt;
    }
    const auto quicker = std::ranges::find_if(app.languages, [&](const config::Language& other) {
        return other.installed && other.icpc_code == used->icpc_code && other.time_factor < used->time_factor;
    });
    if (quicker == app.languages.end()) {
        return std::nullopt;
    }
    solution.program.language = quicker->id;
    VerifiedSolution verified = verify_solution(app, task, solution);
    return verified.ok ? std::optional{std::move(verified)} : std::nullopt;
}

// A solution that is meant to be too slow should still be so on a faster machine.
std::optional<Message> slow_side_warning(App& app, Task task, const problems::Solution& solution) {
    problems::Definition& definition = task.definition;
    const auto limit = definition.time_limit.value();
    stretch_time_limits(task, definition.time_margin);
    const Result result = app.slots.borrow()->judge(task, solution.program);
    if (result.verdict != Verdict::accepted) {
        return std::nullopt;
    }
    return say(
        "The time limit of {0} ms is close to {1}, which should be too slow but passes in {2} ms; the package asks "
        "for {3} times the limit.",
        limit.count(), path_of(solution), weighted_time(app, result).count(), definition.time_margin);
}

std::optional<Message> solution_warning(App& app, const Task& task, const problems::Solution& solution,
                                        const VerifiedSolution& verified) {
    const Result& result = verified.result;
    if (verified.expected != code_of(result.verdict) && fails_later_as_claimed(solution, result)) {
        return say("{0} gets {1} on some test, but WA on an earlier one.", verified.file, verified.expected);
    }
    if (expected_verdicts(solution) != std::vector{Verdict::time_limit}) {
        return std::nullopt;
    }
    if (result.verdict == Verdict::accepted && result.time > task.definition.time_limit.value()) {
        return say("{0} needs {1} ms, and passes only because languages.toml gives {2} more time.", verified.file,
                   result.time.count(), result.language);
    }
    return verified.ok ? slow_side_warning(app, task, solution) : std::nullopt;
}

void check_fast_side(const App& app, const problems::Definition& definition, Verification& verification) {
    const VerifiedSolution* slowest = nullptr;
    for (const VerifiedSolution& solution : verification.solutions) {
        if (solution.expected == code_of(Verdict::accepted) && solution.ok &&
            (slowest == nullptr || weighted_time(app, solution.result) > weighted_time(app, slowest->result))) {
            slowest = &solution;
        }
    }
    if (slowest == nullptr) {
        verification.warnings.push_back(
            say("No accepted solution passed, so the answers and the time limit are unconfirmed."));
        return;
    }
    const auto time = weighted_time(app, slowest->result);
    verification.derived_time_limit = limit_for(definition, time);
    if (time * definition.time_multiplier > definition.time_limit.value()) {
        verification.warnings.push_back(
            say("The time limit of {0} ms is close to {1}, which needs {2} ms; {3} times that gives a limit of {4} ms.",
                definition.time_limit->count(), slowest->file, time.count(), definition.time_multiplier,
                verification.derived_time_limit->count()));
    }
}

void verify_solutions(App& app, const Task& task, const Reporter& report, Verification& verification) {
    std::vector<const problems::Solution*> runnable;
    for (const problems::Solution& solution : task.definition.solutions) {
        const bool is_outputs = task.definition.output_only && solution.program.language.empty() &&
                                pipeline::language_of(solution.program, app.languages) == nullptr;
        if (const auto reason = why_not_runnable(app, solution.program); reason && !is_outputs) {
            verification.skipped.push_back({path_of(solution), *reason});
        } else {
            runnable.push_back(&solution);
        }
    }
    verification.solutions.resize(runnable.size());
    std::vector<std::optional<Message>> warnings(runnable.size());
    for_each_index(runnable.size(), app.settings.slots, [&](std::size_t i) {
        report(say("Running {0}", path_of(*runnable[i])));
        VerifiedSolution& verified = verification.solutions[i] = verify_solution(app, task, *runnable[i]);
        if (auto quicker = verify_quicker(app, task, *runnable[i], verified)) {
            warnings[i] = say("{0} is too slow in {1}, and gets its verdict only in {2}.", verified.file,
                              verified.result.language, quicker->result.language);
            verified = std::move(*quicker);
        } else {
            warnings[i] = solution_warning(app, task, *runnable[i], verified);
        }
    });
    if (!task.definition.output_only) {
        check_fast_side(app, task.definition, verification);
    }
    for (const auto& warning : warnings) {
        if (warning) {
            verification.warnings.push_back(*warning);
        }
    }
}

}  // namespace

bool Verification::ok() const {
    return errors.empty() && invalid_inputs.empty() && std::ranges::all_of(solutions, &VerifiedSolution::ok);
}

Verification verify_problem(App& app, const Problem& problem, const Reporter& report) {
    auto [task, held, times] = state_of(app, problem.id);
    Verification verification;
    // A solution's claim is about all of the package's tests.
    for (const HeldTest& one : held) {
        verification.errors.push_back(say("The test {0} is held back. {1}", one.test.info.name, one.reason));
        if (one.has_answer()) {
            task.tests.push_back(one.test);
        }
    }
    for (const Test& test : task.tests) {
        verification.tests.push_back(test.info.name);
    }
    report(say("Validating the inputs"));
    validate_inputs(app, task, verification);
    if (const auto fault = checker_fault(app, task)) {
        verification.errors.push_back(say("No solution was run: {0}", *fault));
    } else {
        verify_solutions(app, task, report, verification);
    }
    return verification;
}

}  // namespace gavel::service
