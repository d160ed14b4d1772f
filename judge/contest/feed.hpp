// The event feed of the ICPC Contest API: one JSON event a line.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/record.hpp"

namespace gavel::contest {

struct ImportedFeed {
    Record record;                         // Its entrants are ghosts, and its problems are unmapped.
    std::vector<std::string> problem_ids;  // The feed's own, in the order of Contest::problems.
    std::vector<std::string> warnings;     // What was left out or assumed.
};

// Reads feeds of version 2020-03 (with `op`) and later. Hidden teams, and submissions outside the contest's time, are
// left out. A BadInput names the line of whatever is wrong.
[[nodiscard]] ImportedFeed read_feed(std::string_view text);

struct FeedLanguage {
    std::string id;
    std::string name;
    std::vector<std::string> extensions;
};

// What a feed tells that a record does not hold.
struct FeedDetails {
    std::vector<FeedLanguage> languages;
    std::map<std::int64_t, std::string> language_of;  // By Attempt::id. Ghosts have none.
    std::vector<std::size_t> test_counts;             // In the order of Contest::problems.
};

// A feed of version 2023-06 with the true verdicts, from which read_feed() gets the same standings.
[[nodiscard]] std::string write_feed(const Record& record, const FeedDetails& details, Time now);

// Whether write_feed() finalizes the feed, as a resolver requires: the contest is over and nothing waits for a verdict.
[[nodiscard]] bool is_final(const Record& record, Time now);

// The API's RELTIME: "1:02:03.456".
[[nodiscard]] std::string format_reltime(Duration duration);

// The id of the hidden group that holds the unofficial entrants.
inline constexpr std::string_view unofficial_group = "unofficial";

}  // namespace gavel::contest
