// What explanations can do on a problem, and how its admin can improve that. The caller has checked that it is one.
#pragma once

#include <optional>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/problems/ownership.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct Readiness {
    // The first thing that is missing.
    enum class Gap { none, code_tests, interactor, solution, checker, grammar, validator, second_solution };

    Gap gap = Gap::none;
    Message ability;
    std::optional<Message> next_step;
    std::optional<Submission> suggested;  // An accepted one that would close the gap.
};

// It runs no program, and infers a grammar only from small tests.
[[nodiscard]] Readiness readiness_of(App& app, const Viewer& viewer, const Problem& problem);

// Counts an accepted submission among the problem's right solutions from now on.
void adopt_solution(App& app, const Viewer& admin, const EditableProblem& problem, SubmissionId id);

}  // namespace gavel::service
