#include "judge/contest/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "judge/model/score.hpp"

namespace gavel::contest {
namespace {

// Sums of fractions that differ only by the order of addition must tie.
double rounded_score(double score) {
    constexpr double steps = 1e6;
    return std::round(score * steps) / steps;
}

}  // namespace

void Tally::add(const Attempt& attempt, const Contest& contest) {
    // Boards are scored often, so a program's attempt is not copied.
    attempt.language == outputs_language ? count(completed(attempt), contest) : count(attempt, contest);
}

void Tally::count(const Attempt& attempt, const Contest& contest) {
    const double weight = contest.problems.at(attempt.problem).weight;
    if (contest.rules == Rules::oi) {
        const bool solves = attempt.verdict == Verdict::accepted;
        cell_ = {.tries = cell_.tries + (attempt.is_pending() ? 0 : 1),
                 .pending = cell_.pending + (attempt.is_pending() ? 1 : 0),
                 .solved_at = solves ? std::optional{attempt.at} : std::nullopt,
                 .score = rounded_score(attempt.score * weight),
                 .scored_at = attempt.at};
        return;
    }
    if (cell_.solved_at && contest.rules == Rules::icpc) {
        return;
    }
    if (attempt.is_pending()) {
        cell_.pending += cell_.solved_at ? 0 : 1;
        return;
    }
    if (attempt.verdict == Verdict::compile_error) {
        return;
    }
    bool solves = attempt.verdict == Verdict::accepted;
    if (contest.rules == Rules::ioi) {
        const double before = cell_.score;
        solves = (attempt.groups && add_groups(*attempt.groups, weight)) || solves;
        cell_.score = std::max(cell_.score, rounded_score(attempt.score * weight));
        cell_.scored_at = cell_.score > before ? attempt.at : cell_.scored_at;
    }
    if (!cell_.solved_at) {
        ++cell_.tries;
        cell_.solved_at = solves ? std::optional{attempt.at} : std::nullopt;
    }
}

void Tally::add_frozen() {
    if (!cell_.solved_at) {
        ++cell_.pending;
        cell_.frozen = true;
    }
}

bool Tally::add_groups(std::span<const GroupScore> groups, double weight) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const auto& group = groups[i];
        // They keep their places unless the problem was changed between two attempts.
        const auto best = i < best_.size() && best_[i].name == group.name
                              ? best_.begin() + static_cast<std::ptrdiff_t>(i)
                              : std::ranges::find(best_, group.name, &GroupScore::name);
        if (best == best_.end()) {
            best_.push_back(group);
        } else {
            best->score = std::max(best->score, group.score);
        }
    }
    double sum = 0;
    double most = 0;
    for (const auto& best : best_) {
        sum += best.score;
        most += best.max_score;
    }
    cell_.score = std::max(cell_.score, rounded_score(sum * weight));
    return most > 0 && rounded_score(sum) >= rounded_score(most);
}

std::vector<GroupScore> subtasks_of(const Result& result) {
    if (!result.groups.empty() || result.score <= 0 || result.score >= full_score) {
        return result.groups;
    }
    // Such a score means that every test ran. Samples share it only where there is no other test.
    const auto hidden = std::ranges::count(result.tests, false, &TestResult::sample);
    const double share = full_score / static_cast<double>(hidden > 0 ? hidden : std::ssize(result.tests));
    std::vector<GroupScore> subtasks;
    // Where only a sample failed, each hidden test bears a part of what that cost.
    const bool only_samples_fail =
        hidden > 0 && std::ranges::all_of(result.tests, [](auto& test) { return test.sample || test.fraction == 1; });
    const double worth = only_samples_fail ? share * result.score / full_score : share;
    for (const auto& test : result.tests) {
        if (hidden == 0 || !test.sample) {
            subtasks.push_back({test.name, test.fraction * worth, share});
        }
    }
    return subtasks;
}

Total total_of(std::span<const Cell> cells, const Contest& contest) {
    Total total;
    for (const auto& cell : cells) {
        total.score += cell.score;
        if (!cell.solved_at) {
            continue;
        }
        const auto minute = std::chrono::floor<std::chrono::minutes>(*cell.solved_at);
        ++total.solved;
        total.last_solve = std::max(total.last_solve, minute);
        if (contest.rules == Rules::icpc) {
            total.penalty += minute + contest.penalty * (cell.tries - 1);
        }
    }
    total.score = contest.rules == Rules::icpc ? total.solved : rounded_score(total.score);
    return total;
}

std::weak_ordering compare(const Total& a, const Total& b, Rules rules) {
    if (rules != Rules::icpc) {
        return std::weak_order(b.score, a.score);
    }
    return std::tie(b.solved, a.penalty, a.last_solve) <=> std::tie(a.solved, b.penalty, b.last_solve);
}

}  // namespace gavel::contest
