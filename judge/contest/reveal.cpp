#include "judge/contest/reveal.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <string_view>
#include <utility>

namespace gavel::contest {
namespace {

std::vector<Row*> pointers_to(std::vector<Row>& rows) {
    std::vector<Row*> pointers;
    pointers.reserve(rows.size());
    for (auto& row : rows) {
        pointers.push_back(&row);
    }
    return pointers;
}

void move_up(std::vector<Row*>& order, const RevealStep& step) {
    Row* const row = order[step.from];
    const auto moved = std::span{order}.subspan(step.to, step.from + 1 - step.to);
    std::shift_right(moved.begin(), moved.end(), 1);
    order[step.to] = row;
}

}  // namespace

Reveal plan_reveal(const Record& record) {
    const auto& contest = record.contest;
    Reveal reveal{.start = standings(record, {.frozen = true})};

    const auto truth = standings(record, {.shows_upsolving = false});
    std::map<std::pair<std::string_view, bool>, const Row*> true_rows;
    for (const auto& row : truth.rows) {
        true_rows[{row.entrant.id, row.entrant.ghost}] = &row;
    }

    auto rows = reveal.start.rows;
    auto order = pointers_to(rows);
    for (std::size_t unsettled = order.size(); unsettled > 0;) {
        Row& row = *order[unsettled - 1];
        const auto cell = std::ranges::find_if(row.cells, &Cell::frozen);
        if (cell == row.cells.end()) {
            --unsettled;
            continue;
        }
        const std::size_t problem = cell - row.cells.begin();
        *cell = true_rows.at({row.entrant.id, row.entrant.ghost})->cells[problem];
        row.total = total_of(row.cells, contest);

        const auto above = std::span{order}.first(unsettled - 1);
        const auto place = std::ranges::partition_point(
            above, [&](const Row* other) { return stands_above(*other, row, contest.rules); });
        const std::size_t to = place - above.begin();
        move_up(order, reveal.steps.emplace_back(RevealStep{unsettled - 1, to, problem, *cell, row.total}));
    }
    return reveal;
}

Board board_after(const Reveal& reveal, std::size_t steps, const Contest& contest) {
    auto rows = reveal.start.rows;
    auto order = pointers_to(rows);
    for (const auto& step : std::span{reveal.steps}.first(std::min(steps, reveal.steps.size()))) {
        order[step.from]->cells[step.problem] = step.cell;
        order[step.from]->total = step.total;
        move_up(order, step);
    }
    Board board{.frozen = steps < reveal.steps.size()};
    for (Row* row : order) {
        board.rows.push_back(std::move(*row));
    }
    rank_rows(board, contest);
    return board;
}

}  // namespace gavel::contest
