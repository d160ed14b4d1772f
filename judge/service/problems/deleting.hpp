// Deleting a problem for good.
#pragma once

#include <string>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/problems/ownership.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// What would lose the problem, or go with it.
struct ProblemUse {
    struct InContest {
        ContestId id;
        std::string title;
    };

    int submissions = 0;
    int users = 0;  // Who sent them.
    std::vector<InContest> contests;

    [[nodiscard]] bool any() const { return submissions > 0 || !contests.empty(); }
};

[[nodiscard]] ProblemUse use_of(App& app, const Problem& problem);

// With all its revisions. Refused while it is in use, unless forced: then its submissions go too, and contests keep an
// empty column. That is done in short transactions, so an interruption may leave it hidden with some of them.
void delete_problem(App& app, const Viewer& admin, const EditableProblem& problem, bool force);

// A bundled problem that has been deleted is not installed again.
[[nodiscard]] bool was_deleted(App& app, const ProblemId& id);

}  // namespace gavel::service
