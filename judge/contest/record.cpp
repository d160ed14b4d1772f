#include "judge/contest/record.hpp"

#include <algorithm>
#include <tuple>

namespace gavel::contest {

std::vector<const Attempt*> in_order(const Record& record) {
    const auto earlier = [](const Attempt* a, const Attempt* b) {
        return std::tie(a->at, a->id, a->entrant) < std::tie(b->at, b->id, b->entrant);
    };
    std::vector<bool> on_board;
    on_board.reserve(record.entrants.size());
    for (const auto& entrant : record.entrants) {
        on_board.push_back(entrant.status != EntrantStatus::disqualified);
    }
    std::vector<const Attempt*> attempts;
    attempts.reserve(record.attempts.size());
    bool sorted = true;
    for (const auto& attempt : record.attempts) {
        if (attempt.at >= Duration::zero() && on_board.at(attempt.entrant)) {
            sorted = sorted && (attempts.empty() || earlier(attempts.back(), &attempt));
            attempts.push_back(&attempt);
        }
    }
    if (!sorted) {
        std::ranges::sort(attempts, earlier);
    }
    return attempts;
}

}  // namespace gavel::contest
