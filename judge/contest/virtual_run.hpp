// Taking part in a past contest on one's own clock.
#pragma once

#include <span>

#include "judge/contest/standings.hpp"

namespace gavel::contest {

struct VirtualRun {
    Time start;
    Time end;  // Sooner than the contest's length when the runner stops early.

    [[nodiscard]] bool is_live(Time now) const { return start <= now && now < end; }
};

// The board with the runner among the others as they stood at the runner's minute, frozen when theirs was.
// `attempts` are the runner's, on the contest's own clock; a row of the contest that has any of its people is left out.
[[nodiscard]] Board virtual_standings(Record record, const Entrant& runner, std::span<const Attempt> attempts,
                                      const VirtualRun& run, Time now);

}  // namespace gavel::contest
