#include "judge/contest/review.hpp"

#include <algorithm>
#include <span>

namespace gavel::contest {
namespace {

Progress progress_of(const Entrant& entrant, const Record& record, std::span<const Attempt* const> attempts) {
    Progress progress{.entrant = entrant};
    std::vector<Tally> tallies(record.contest.problems.size());
    std::vector<Cell> cells(tallies.size());
    double score = 0;
    for (const auto* attempt : attempts) {
        const auto& author = record.entrants[attempt->entrant];
        if (author.id != entrant.id || author.ghost != entrant.ghost) {
            continue;
        }
        tallies[attempt->problem].add(*attempt, record.contest);
        cells[attempt->problem] = tallies[attempt->problem].cell();
        if (const double now = total_of(cells, record.contest).score; now != score) {
            score = now;
            progress.points.push_back({attempt->at, score});
        }
    }
    return progress;
}

}  // namespace

Review review(const Record& record, std::size_t leaders) {
    auto attempts = in_order(record);
    std::erase_if(attempts, [&](const Attempt* attempt) { return record.is_upsolving(*attempt); });

    Review result{.problems = std::vector<ProblemReview>(record.contest.problems.size())};
    const std::size_t width = result.problems.size();
    std::vector<bool> tried(record.entrants.size() * width);
    for (const auto* attempt : attempts) {
        auto& problem = result.problems.at(attempt->problem);
        ++problem.submissions;
        if (attempt->verdict) {
            ++problem.verdicts[*attempt->verdict];
        }
        auto seen = tried[attempt->entrant * width + attempt->problem];
        problem.tried_by += seen ? 0 : 1;
        seen = true;
    }

    for (const auto& row : standings(record).rows) {
        if (result.leaders.size() < leaders) {
            result.leaders.push_back(progress_of(row.entrant, record, attempts));
        }
        for (std::size_t i = 0; i < width; ++i) {
            if (const auto& solved_at = row.cells[i].solved_at) {
                result.problems[i].solves.push_back(*solved_at);
            }
            result.problems[i].upsolved_by += row.cells[i].upsolved ? 1 : 0;
        }
    }
    for (auto& problem : result.problems) {
        std::ranges::sort(problem.solves);
    }
    return result;
}

}  // namespace gavel::contest
