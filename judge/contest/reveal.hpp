// Uncovering a frozen board one cell at a time: always the leftmost frozen cell of the lowest row that has one.
#pragma once

#include <cstddef>
#include <vector>

#include "judge/contest/standings.hpp"

namespace gavel::contest {

struct RevealStep {
    std::size_t from = 0;  // The row's position on the board before this step, from 0.
    std::size_t to = 0;    // Its position afterwards; the rows that it passes move down by one.
    std::size_t problem = 0;
    Cell cell;  // What the cell becomes.
    Total total;
};

struct Reveal {
    Board start;  // The frozen board.
    std::vector<RevealStep> steps;
};

[[nodiscard]] Reveal plan_reveal(const Record& record);

// The board after the first `steps` steps; after all of them it is the true one, less upsolving.
[[nodiscard]] Board board_after(const Reveal& reveal, std::size_t steps, const Contest& contest);

}  // namespace gavel::contest
