#include "judge/contest/record.hpp"

#include <algorithm>
#include <tuple>

namespace gavel::contest {

Duration clock_reading(const Contest& contest, const Terms& terms, Time sent, bool sent_late) {
    const Schedule window = contest.window(terms);
    if (sent < window.start || (sent < window.end() && !sent_late)) {
        return sent - window.start;
    }
    return std::max(sent - contest.schedule.start, contest.upsolving_from(terms));
}

std::string member_names(const Entrant& entrant) {
    std::string names;
    for (const Person& member : entrant.members) {
        names += (names.empty() ? "" : ", ") + member.name;
    }
    return names;
}

std::vector<const Attempt*> in_order(const Record& record) {
    const auto earlier = [](const Attempt* a, const Attempt* b) {
        return std::tie(a->at, a->id, a->entrant) < std::tie(b->at, b->id, b->entrant);
    };
    std::vector<const Attempt*> attempts;
    for (const auto& attempt : record.attempts) {
        if (attempt.at >= Duration::zero() &&
            record.entrants.at(attempt.entrant).status != EntrantStatus::disqualified) {
            attempts.push_back(&attempt);
        }
    }
    if (!std::ranges::is_sorted(attempts, earlier)) {
        std::ranges::sort(attempts, earlier);
    }
    return attempts;
}

}  // namespace gavel::contest
