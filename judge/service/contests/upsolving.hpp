// What a student has left to solve of past contests.
#pragma once

#include <optional>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

struct ProblemLeft {
    std::size_t position = 0;  // In Contest::problems.
    int solves = 0;
};

struct ContestLeft {
    contest::Contest contest;
    std::vector<ProblemLeft> problems;  // Those that she can submit to, and that neither she nor her team has solved.
};

// Of the contests that she took part in, really or virtually, or else of the one that she asks for. The latest comes
// first, and none has its `solves` yet.
[[nodiscard]] std::vector<ContestLeft> left_to_upsolve(App& app, const Viewer& viewer,
                                                       const std::optional<ContestId>& only = {});

// Puts the most solved first, by the public board. It is a step of its own because it reads that board.
void order_by_solves(App& app, const Viewer& viewer, ContestLeft& left);

}  // namespace gavel::service
