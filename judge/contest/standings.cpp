#include "judge/contest/standings.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "judge/sheets/spreadsheet.hpp"

namespace gavel::contest {
namespace {

using Attempts = std::span<const Attempt* const>;

// The attempt that solved each problem first, among those seen so far.
struct FirstSolve {
    const Attempt* attempt = nullptr;

    void offer(const Attempt& solve) {
        if (attempt == nullptr || std::tie(solve.at, solve.id) < std::tie(attempt->at, attempt->id)) {
            attempt = &solve;
        }
    }
};

void add_upsolving(Row& row, std::vector<Tally>& tallies, Attempts late, const Contest& contest) {
    for (const auto* attempt : late) {
        tallies[attempt->problem].add(*attempt, contest);
    }
    for (std::size_t problem = 0; problem < tallies.size(); ++problem) {
        const auto& after = tallies[problem].cell();
        auto& cell = row.cells[problem];
        cell.upsolved = after.solved_at && !cell.solved_at;
        cell.upsolved_score = after.score > cell.score ? after.score : 0;
        row.upsolved += cell.upsolved ? 1 : 0;
    }
}

Row score_row(const Contest& contest, const Entrant& entrant, Attempts attempts, bool frozen,
              std::vector<FirstSolve>& firsts) {
    const auto& schedule = contest.schedule;
    const auto late = std::ranges::lower_bound(attempts, contest.upsolving_from(entrant.terms), {}, &Attempt::at);
    std::vector<Tally> tallies(contest.problems.size());
    for (const auto* attempt : Attempts{attempts.begin(), late}) {
        auto& tally = tallies.at(attempt->problem);
        if (frozen && attempt->at >= schedule.duration - schedule.freeze) {
            tally.add_frozen();
            continue;
        }
        const bool was_solved = tally.cell().solved_at.has_value();
        tally.add(*attempt, contest);
        if (!was_solved && tally.cell().solved_at && entrant.status == EntrantStatus::official) {
            firsts[attempt->problem].offer(*attempt);
        }
    }

    Row row{.entrant = entrant};
    row.cells.reserve(tallies.size());
    for (const auto& tally : tallies) {
        row.cells.push_back(tally.cell());
    }
    row.total = total_of(row.cells, contest);
    if (!frozen && late != attempts.end()) {
        add_upsolving(row, tallies, {late, attempts.end()}, contest);
    }
    return row;
}

// Excel would read "3/45" as a date and "+2" as a formula.
std::string result_text(const Cell& cell, Rules rules) {
    const auto pending = cell.pending == 0 ? "" : fmt::format(" ({} pending)", cell.pending);
    if (cell.tries == 0) {
        return boost::trim_copy(pending);
    }
    if (rules != Rules::icpc) {
        return fmt::format("{}{}", cell.score, pending);
    }
    const auto tries = fmt::format("{} {}", cell.tries, cell.tries == 1 ? "try" : "tries");
    if (!cell.solved_at) {
        return tries + pending;
    }
    return fmt::format("{} min ({}){}", std::chrono::floor<std::chrono::minutes>(*cell.solved_at).count(), tries,
                       pending);
}

}  // namespace

const Row* Board::row_of(std::string_view user) const {
    const auto found = std::ranges::find_if(rows, [&](const Row& row) { return row.entrant.includes(user); });
    return found == rows.end() ? nullptr : &*found;
}

Board standings(const Record& record, const Sight& sight) {
    const auto& contest = record.contest;
    std::vector<std::vector<const Attempt*>> by_entrant(record.entrants.size());
    for (const auto* attempt : in_order(record)) {
        const bool has_happened = attempt->at <= sight.until || (sight.shows_all_sent && attempt->sent);
        if (has_happened && (sight.shows_upsolving || !record.is_upsolving(*attempt))) {
            by_entrant[attempt->entrant].push_back(attempt);
        }
    }

    Board board{.frozen = sight.frozen};
    std::vector<FirstSolve> firsts(contest.problems.size());
    board.rows.reserve(record.entrants.size());
    for (std::size_t i = 0; i < record.entrants.size(); ++i) {
        const bool frozen = sight.frozen && sight.own != i;
        board.rows.push_back(score_row(contest, record.entrants[i], by_entrant[i], frozen, firsts));
    }
    const auto freeze = contest.schedule.duration - contest.schedule.freeze;
    for (const auto [attempt] : firsts) {
        // Behind the freeze, someone else may have been earlier.
        if (attempt != nullptr && !(sight.frozen && attempt->at >= freeze)) {
            auto& cell = board.rows[attempt->entrant].cells[attempt->problem];
            cell.first = cell.solved_at.has_value();  // Under OI rules a later attempt may have undone it.
        }
    }

    std::erase_if(board.rows, [](const Row& row) { return row.entrant.status == EntrantStatus::disqualified; });
    std::ranges::sort(board.rows, [&](const Row& a, const Row& b) { return stands_above(a, b, contest.rules); });
    rank_rows(board, contest);
    return board;
}

bool stands_above(const Row& a, const Row& b, Rules rules) {
    if (const auto order = compare(a.total, b.total, rules); std::is_neq(order)) {
        return std::is_lt(order);
    }
    return std::tie(a.entrant.name, a.entrant.id, a.entrant.ghost) <
           std::tie(b.entrant.name, b.entrant.id, b.entrant.ghost);
}

void rank_rows(Board& board, const Contest& contest) {
    board.columns.assign(contest.problems.size(), {});
    const Row* previous = nullptr;
    int ranked = 0;
    for (auto& row : board.rows) {
        if (row.entrant.status == EntrantStatus::official) {
            ++ranked;
            const bool tied = previous != nullptr && std::is_eq(compare(previous->total, row.total, contest.rules));
            row.rank = tied ? previous->rank : ranked;
            previous = &row;
        }
        for (std::size_t problem = 0; problem < row.cells.size(); ++problem) {
            const auto& cell = row.cells[problem];
            auto& column = board.columns[problem];
            column.tries += cell.tries;
            column.pending += cell.pending;
            column.solves += cell.solved_at ? 1 : 0;
            if (cell.first) {
                column.first_solve = cell.solved_at;
            }
        }
    }
}

std::string standings_csv(const Board& board, const Contest& contest) {
    std::vector<std::vector<std::string>> rows{{"rank", "id", "name", "solved", "penalty", "score", "class"}};
    for (const auto& problem : contest.problems) {
        rows.front().push_back(problem.label);
    }
    const bool has_teams = std::ranges::any_of(board.rows, &Entrant::is_team, &Row::entrant);
    if (has_teams) {
        rows.front().emplace_back("members");
    }
    for (const auto& [entrant, rank, total, upsolved, cells] : board.rows) {
        auto& row = rows.emplace_back(std::vector{rank ? std::to_string(*rank) : "", entrant.id, entrant.name,
                                                  std::to_string(total.solved), std::to_string(total.penalty.count()),
                                                  fmt::format("{}", total.score), entrant.group});
        for (const auto& cell : cells) {
            row.push_back(result_text(cell, contest.rules));
        }
        if (has_teams) {
            row.push_back(member_names(entrant));
        }
    }
    return sheets::write_sheet(rows);
}

}  // namespace gavel::contest
