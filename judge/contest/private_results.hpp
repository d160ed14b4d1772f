// An exam's results are grades, so its entrants do not get each other's.
#pragma once

#include "judge/contest/contest.hpp"

namespace gavel::contest {

// Whether only its staff see more than their own row of the board. Publishing the board is the teacher's way to show
// it.
[[nodiscard]] inline bool keeps_results_private(const Contest& work) {
    return work.kind == Kind::exam && !work.board_published;
}

}  // namespace gavel::contest
