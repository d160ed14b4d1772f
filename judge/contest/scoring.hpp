// What attempts are worth under each of the rules.
#pragma once

#include <chrono>
#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "judge/contest/best_outputs.hpp"
#include "judge/contest/record.hpp"

namespace gavel::contest {

// One entrant's result on one problem.
struct Cell {
    int tries = 0;                      // Judged ones up to the solve, which is one of them; compile errors are not.
    int pending = 0;                    // Unjudged or frozen tries before any solve.
    std::optional<Duration> solved_at;  // Under IOI rules, when the score became full.
    double score = 0;                   // Times the problem's weight.
    Duration scored_at{};               // When the score last rose.
    bool first = false;                 // The first solve of this problem.
    bool frozen = false;                // Some of the pending tries are so because of the freeze.
    bool upsolved = false;              // Solved only after the end.
    double upsolved_score = 0;          // The score with upsolving, where that is higher.

    friend bool operator==(const Cell&, const Cell&) = default;
};

struct Total {
    int solved = 0;
    std::chrono::minutes penalty{};     // Zero under IOI rules.
    std::chrono::minutes last_solve{};  // Breaks ties under ICPC rules.
    double score = 0;                   // Under ICPC rules, the number solved.

    friend bool operator==(const Total&, const Total&) = default;
};

// Scores one entrant's attempts on one problem, which must come in the order of submission.
class Tally {
public:
    void add(const Attempt& attempt, const Contest& contest);
    // What the attempt counts as, with the best outputs of the earlier ones. add() asks this by itself.
    [[nodiscard]] Attempt completed(const Attempt& attempt) { return outputs_.completed(attempt); }
    // A try whose verdict the freeze withholds.
    void add_frozen();

    [[nodiscard]] const Cell& cell() const { return cell_; }

private:
    void count(const Attempt& attempt, const Contest& contest);
    // Returns whether every group is now at its maximum.
    bool add_groups(std::span<const GroupScore> groups, double weight);

    Cell cell_;
    std::vector<GroupScore> best_;
    BestOutputs outputs_;
};

// The parts of a result of which the best count under IOI rules: its groups or, where a problem without groups earned
// a partial score, the tests that share it.
[[nodiscard]] std::vector<GroupScore> subtasks_of(const Result& result);

[[nodiscard]] Total total_of(std::span<const Cell> cells, const Contest& contest);

// `less` when `a` ranks above `b`, `equivalent` when they share a rank.
[[nodiscard]] std::weak_ordering compare(const Total& a, const Total& b, Rules rules);

}  // namespace gavel::contest
