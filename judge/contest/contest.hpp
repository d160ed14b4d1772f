// A timed set of problems, with the policies that make it a contest, an exam or homework.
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

// In an exam, entrants can open nothing else. Homework belongs to one class, and has grades in place of a board.
// A ladder is homework that is never due.
BOOST_DEFINE_ENUM_CLASS(Kind, contest, exam, homework, ladder)

// Under `oi` the last submission counts. Homework earns partial scores under `ioi`, and all or nothing under `icpc`.
BOOST_DEFINE_ENUM_CLASS(Rules, icpc, ioi, oi)

// What entrants learn of their submissions until the end. Only `everything` has explanations.
BOOST_DEFINE_ENUM_CLASS(Feedback, everything, verdicts, samples)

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

    // With another length. A freeze that has begun keeps its moment, or frozen verdicts would show; nor does one
    // come sooner once the contest runs.
    [[nodiscard]] Schedule lasting(Duration length, Time now) const;

    friend bool operator==(const Schedule&, const Schedule&) = default;
};

struct Problem {
    std::string label;
    std::string id;         // Of the local problem; empty for an imported problem that is not mapped to one.
    std::string title;      // The local problem's, or else the imported one's.
    std::string own_title;  // The imported one, which returns when the problem is unmapped.
    double weight = 1;      // Multiplies its score; it has no effect on a board under ICPC rules.
    std::string section;    // Its heading in a ladder.
    std::string colour;     // As colour_from() gives it. Empty: one is chosen by its position.
};

// What applies to one entrant alone.
struct Terms {
    std::optional<Time> opened_at;   // When their own time began.
    std::optional<Time> joined_at;   // When they joined its class, if that was after it was set.
    std::optional<Time> due;         // An extension. In a contest, a fixed end to their time, before any extra.
    std::optional<double> grade;     // The teacher's, out of 100, in place of the earned one.
    std::string note;                // Why, for the student.
    Duration extra_time{};           // In an exam or a contest.
    std::optional<Time> sitting_at;  // The start of a sitting of their own, which lasts until `due`.
    bool excused = false;
    std::optional<double> hand_mark;  // Out of 100, for Contest::hand_share.

    [[nodiscard]] bool has_special_time() const { return sitting_at || extra_time > Duration::zero(); }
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
    bool open = true;                    // To every user.
    std::vector<std::string> classes;    // Whose members are entrants, beside those who are named.
    bool has_ghosts = false;             // Teams from an imported feed, which fix the list of problems.
    bool admins_only = false;            // One of its classes is deleted, and the others' staff must not inherit it.
    bool thawed = false;
    bool sources_open = false;
    bool board_published = false;  // To visitors and to users who are not admitted, who see user names.
    Time created_at;
    Kind kind = Kind::contest;
    Feedback feedback = Feedback::verdicts;
    bool hides_problems = false;  // Until it ends, from all who are not taking part.
    Duration own_time{};          // Unless zero, each entrant has this long from opening it, within the schedule.
    Duration late_period{};       // After the end of homework.
    double late_penalty = 0;      // In percent.
    Duration planned_duration{};  // As it was before an extension or an early end. So is the next.
    Duration planned_freeze{};
    Duration cut_freeze{};    // The length of a freeze that an earlier end has cut off, until more time brings it back.
    std::string description;  // Of homework or a ladder, in Markdown.
    double term_weight = 1;   // In the term's average.
    double hand_share = 0;    // The part of homework's grade that is marked by hand, in percent.
    bool marks_released = false;
    std::optional<Time> archived;  // When its class was. Nothing counts for it since then, and what was open stays so.
    Duration added_own_time{};     // The part of `own_time` that extensions gave, which a copy does not take.
    // The terms of the entrants who have extra time or a sitting of their own. They are stored with the entrants.
    std::vector<Terms> special_times;

    [[nodiscard]] bool is_homework() const { return kind == Kind::homework || is_ladder(); }
    [[nodiscard]] bool is_ladder() const { return kind == Kind::ladder; }
    // Otherwise it is run by whoever is staff in all of its classes.
    [[nodiscard]] bool is_run_by_admins() const { return open || admins_only; }
    [[nodiscard]] bool belongs_to_one_class() const { return !is_run_by_admins() && classes.size() == 1; }
    [[nodiscard]] bool is_scored() const { return rules != Rules::icpc; }
    // Whether each entrant's time runs from when they open it, and whether that entrant had yet to by `moment`.
    [[nodiscard]] bool has_own_clocks() const { return own_time > Duration::zero(); }
    [[nodiscard]] bool awaits_opening(const Terms& terms, Time moment = Time::max()) const;
    // The length of a sitting, without extra time. That the others were let go early does not shorten it.
    [[nodiscard]] Duration time_allowed() const;
    // One entrant's time. Until they open work that has own clocks, it is the time in which they may.
    [[nodiscard]] Schedule window(const Terms& terms) const;
    // The reading of that entrant's clock from which an attempt is upsolving.
    [[nodiscard]] Duration upsolving_from(const Terms& terms) const;
    // When it begins for the first entrant, and closes for the last. Results wait for that, but not for one who is
    // excused, nor for an extension of homework.
    [[nodiscard]] Time first_moment() const;
    [[nodiscard]] Time last_moment() const;
    [[nodiscard]] bool is_over(Time now) const { return now >= last_moment(); }
    // From the common start to the last moment, and during an earlier sitting.
    [[nodiscard]] bool is_under_way(Time moment) const;
    // By the common start, or by that entrant's earlier one.
    [[nodiscard]] bool has_started(const Terms& terms, Time moment) const;
    [[nodiscard]] bool has_sitting_to_come(Time now) const;
    // Whether a contest has started and is not over, but takes no work from that entrant now.
    [[nodiscard]] bool is_outside_own_time(const Terms& terms, Time now) const;
    // When one entrant's work is due, and when it stops counting at all.
    [[nodiscard]] Time due(const Terms& terms = {}) const;
    [[nodiscard]] Time closes(const Terms& terms = {}) const;
    // Whether what that entrant sends now counts.
    [[nodiscard]] bool takes_work(const Terms& terms, Time now) const;
    // Whether it shows that entrant nothing but samples.
    [[nodiscard]] bool is_blind(Time now, const Terms& terms = {}) const;

    // As Schedule::lasting(). A freeze that comes back begins no earlier than now.
    void set_length(Duration length, Time now);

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
