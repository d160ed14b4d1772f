// Tries a problem's tests again for a change to it. That runs programs, so it is done on a copy of the state before
// revise_problem(), which then only takes the findings.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "judge/service/problems/reference.hpp"

namespace gavel::service {

// Whether a validator, or a grammar that a person has written or confirmed, says which inputs are valid.
[[nodiscard]] bool has_written_rules(const problems::Definition& definition);
// An interactive solver needs its partner, so it cannot.
[[nodiscard]] bool can_make_answers(const Task& task);

struct TestTrial {
    Test test;
    SolutionRun run;                    // Of the reference solution.
    HeldFor cause = HeldFor::solution;  // Any other holds it back, whatever the solution does.
    std::optional<Message> broken_rule;

    // Empty if it can be judged.
    [[nodiscard]] std::optional<HeldTest> held() const;
};

// By the names of the tests.
using TestTrials = std::map<std::string, TestTrial>;

// Writes the answers that they lack, and holds them against the written rules and the solution.
[[nodiscard]] TestTrials retry_held_tests(App& app, const ProblemState& state, Time now);
// The same for a new solver, which with `rewrite` writes every answer. Throws Refused when it does not compile, or
// fails a judged test.
[[nodiscard]] TestTrials try_new_solver(App& app, const ProblemState& state, bool rewrite, Time now);

// Releases the held tests that have passed. Tests that someone else has changed meanwhile stay as they are.
void take_trials(ProblemState& state, const TestTrials& trials);

}  // namespace gavel::service
