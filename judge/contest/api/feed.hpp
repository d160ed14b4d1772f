// Reads an event feed of the ICPC Contest API: one JSON event a line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/record.hpp"
#include "support/message.hpp"

namespace gavel::contest {

struct ImportedFeed {
    Record record;                         // Its entrants are ghosts, and its problems are unmapped.
    std::vector<std::string> problem_ids;  // The feed's own, in the order of Contest::problems.
    std::vector<Message> warnings;         // What was left out or assumed.
};

// Reads feeds of version 2020-03 (with `op`) and later. Hidden teams, and submissions outside the contest's time, are
// left out. A Refused names the line of whatever is wrong.
[[nodiscard]] ImportedFeed read_feed(std::string_view text);

}  // namespace gavel::contest
