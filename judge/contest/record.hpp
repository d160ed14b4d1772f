// Everything that happened in a contest. Standings, the reveal and the review are functions of it.
#pragma once

#include <boost/describe/enum.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/model/result.hpp"

namespace gavel::contest {

// An unofficial entrant is on the board without a rank or first solves; a disqualified one is not on it.
BOOST_DEFINE_ENUM_CLASS(EntrantStatus, official, unofficial, disqualified)

struct Person {
    std::string id;  // The user's name.
    std::string name;
};

struct Entrant {
    std::string id;  // The user's name, or a team's id.
    std::string name;
    std::string group;  // The class that they entered in, or a team's organization.
    EntrantStatus status = EntrantStatus::official;
    bool ghost = false;  // Imported from a feed: no user stands behind it.
    Terms terms;
    std::vector<Person> members;  // Of a team of users.

    [[nodiscard]] bool is_team() const { return !members.empty(); }
    // The users behind it.
    [[nodiscard]] std::vector<Person> people() const {
        return ghost || is_team() ? members : std::vector<Person>{{id, name}};
    }
    [[nodiscard]] bool includes(std::string_view user) const {
        return is_team() ? std::ranges::count(members, user, &Person::id) > 0 : !ghost && id == user;
    }
};

struct Attempt {
    std::int64_t id = 0;             // Orders attempts of the same millisecond. A submission's id, unless by a ghost.
    std::size_t entrant = 0;         // A position in Record::entrants.
    std::size_t problem = 0;         // A position in Contest::problems.
    Duration at{};                   // On its entrant's own clock; below zero if it came before their sitting.
    std::optional<Verdict> verdict;  // Empty until it is judged.
    double score = 0;
    // Null without test groups. Shared, because most attempts at a problem score alike.
    std::shared_ptr<const std::vector<GroupScore>> groups;
    std::string language;      // As chosen; empty for a ghost.
    std::optional<Time> sent;  // Empty for a ghost.

    [[nodiscard]] bool is_pending() const { return !verdict || verdict == Verdict::judge_error; }
    void withhold_result() {
        verdict.reset();
        score = 0;
        groups.reset();
    }
};

// Ignored submissions are not in it. Attempts may be in any order.
struct Record {
    Contest contest;
    std::vector<Entrant> entrants;
    std::vector<Attempt> attempts;

    [[nodiscard]] bool is_upsolving(const Attempt& attempt) const {
        return attempt.at >= contest.upsolving_from(entrants[attempt.entrant].terms);
    }
};

// Attempt::at for what an entrant on these terms sent at that time. What was `sent_late`, after an end that has since
// been moved, stays upsolving.
[[nodiscard]] Duration clock_reading(const Contest& contest, const Terms& terms, Time sent, bool sent_late = false);
[[nodiscard]] inline Time time_of(const Attempt& attempt, const Contest& contest) {
    return attempt.sent.value_or(contest.schedule.start + attempt.at);
}

// Separated by commas; empty unless it is a team.
[[nodiscard]] std::string member_names(const Entrant& entrant);

// The attempts since the start by entrants who are not disqualified, in the order in which they were submitted.
[[nodiscard]] std::vector<const Attempt*> in_order(const Record& record);

}  // namespace gavel::contest
