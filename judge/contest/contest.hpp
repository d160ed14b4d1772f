// A contest's settings, and where it stands at a given time.
#pragma once

#include <boost/describe/enum.hpp>

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/time.hpp"

namespace gavel::contest {

// A length of time, or a moment on a contest's own clock, which reads zero at the start.
using Duration = std::chrono::milliseconds;

inline constexpr std::size_t max_problems = 100;
inline constexpr Duration max_duration = std::chrono::days{366};

BOOST_DEFINE_ENUM_CLASS(Rules, icpc, ioi)

// `frozen` is the last part of the running time. The board stays frozen after the end until it is thawed.
BOOST_DEFINE_ENUM_CLASS(Phase, scheduled, running, frozen, ended)

struct Schedule {
    Time start;
    Duration duration{};
    Duration freeze{};  // How long before the end the board freezes; zero for never.

    [[nodiscard]] Time end() const { return start + duration; }
    [[nodiscard]] Time freeze_time() const { return end() - freeze; }
    [[nodiscard]] bool is_live(Time now) const { return start <= now && now < end(); }
    [[nodiscard]] Phase phase(Time now) const;

    // A freeze that has begun keeps its moment, or frozen verdicts would show.
    [[nodiscard]] Schedule extended(Duration extra, Time now) const;

    friend bool operator==(const Schedule&, const Schedule&) = default;
};

struct Problem {
    std::string label;
    std::string id;         // Of the local problem; empty for an imported problem that is not mapped to one.
    std::string title;      // The local problem's, or else the imported one's.
    std::string own_title;  // The imported one, which returns when the problem is unmapped.
};

struct Contest {
    std::string id;
    std::string title;
    Schedule schedule;
    std::string zone = "UTC";  // In which its times are shown, as clock.hpp names zones.
    Rules rules = Rules::icpc;
    std::chrono::minutes penalty{20};  // For each rejection before a solve.
    std::vector<Problem> problems;
    std::vector<std::string> languages;  // Empty: all.
    bool open = true;                    // To every user, with a board that visitors can read.
    std::vector<std::string> classes;    // Whose members are entrants, beside those who are named.
    bool has_ghosts = false;             // Teams from an imported feed, which fix the list of problems.
    bool thawed = false;
    bool sources_open = false;

    // Whether results from the freeze time on are withheld.
    [[nodiscard]] bool is_frozen(Time now) const;
    [[nodiscard]] bool allows_language(std::string_view language) const;
    // The position of a local problem in `problems`.
    [[nodiscard]] std::optional<std::size_t> position_of(std::string_view problem_id) const;
    // The same for a problem as people name it: by its id, or by its label in any letter case.
    [[nodiscard]] std::optional<std::size_t> position_named(std::string_view name) const;
};

// A, B, ..., Z, AA, AB, ...
[[nodiscard]] std::string default_label(std::size_t position);

}  // namespace gavel::contest
