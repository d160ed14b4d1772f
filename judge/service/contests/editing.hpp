// Setting contests up and changing them, at any time. For admins, and for teachers in their own classes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/setting.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// A contest's settings as they are typed, in a form or as flags. What is not set keeps its value or its default.
// Lists are separated by commas or line ends and, except for classes, by spaces.
struct ContestForm {
    std::optional<std::string> title;     // Empty: the id.
    std::optional<std::string> start;     // "2027-01-09 14:00", "now", "+10m"; see dates::parse_time().
    std::optional<std::string> duration;  // "3h", "2:30"; see dates::parse_duration().
    std::optional<std::string> freeze;    // How long before the end; empty or "0" for never.
    std::optional<std::string> rules;     // "icpc", "ioi" or "oi".
    std::optional<std::string> penalty;   // In minutes; empty for 20.
    // Problem ids, labelled A, B, ... unless written LABEL=ID, and of weight 1 unless written ID:WEIGHT. In a contest
    // with ghosts the problems are fixed, and this maps them to local ones, as LABEL=ID.
    std::optional<std::string> problems;
    std::vector<ProblemId> hidden_copies;  // Those of the problems for which the work gets a hidden copy.
    std::optional<std::string> languages;  // Language ids; empty for all.
    std::optional<std::string> users;      // The names of entrants.
    std::optional<std::string> teams;      // The ids of teams that enter.
    std::optional<std::string> classes;    // Whose members are entrants.
    // Whether every user may take part. Unless it is set, giving entrants closes the contest to others.
    std::optional<bool> open;
    std::optional<bool> publish_board;
    std::optional<bool> hide_problems;    // From entrants until the start, and others until the end. For admins.
    std::optional<std::string> feedback;  // "everything", "verdicts" or "samples".
    std::optional<bool> exam;
    std::optional<std::string> own_time;  // How long each entrant has from opening it; empty or "0" for no such limit.
    std::optional<std::string> weight;    // In the term's average of each of its classes.
    // When a contest that has ended is made longer, what was sent since then stays upsolving unless this is set.
    bool count_late = false;
};

[[nodiscard]] const SettingTable<ContestForm, contest::Contest>& contest_settings();

// As it was planned, before any extension or early end: the model for another one.
[[nodiscard]] contest::Contest as_planned(contest::Contest contest);

// One that the viewer may run.
class EditableContest : public contest::Contest {
    explicit EditableContest(contest::Contest checked) : Contest{std::move(checked)} {}
    friend EditableContest editable_contest(App& app, const Viewer& viewer, std::string_view id);
};

[[nodiscard]] EditableContest editable_contest(App& app, const Viewer& viewer, std::string_view id);
// Reads it again, inside the transaction that changes it. An archived one is refused: it can only be copied.
[[nodiscard]] EditableContest contest_to_change(App& app, const Viewer& viewer, const EditableContest& checked);

// Needs a start, a duration and problems.
contest::Contest create_contest(App& app, const Teacher& admin, std::string_view id, const ContestForm& form);
contest::Contest edit_contest(App& app, const Viewer& admin, const EditableContest& checked,
                              const ContestForm& changes);
// Copies the settings, the named entrants, the teams and any ghosts, but no submissions or clarifications. Needs a
// start.
contest::Contest copy_contest(App& app, const Viewer& admin, const EditableContest& checked, std::string_view new_id,
                              const ContestForm& changes);
// Its submissions stay, for those who saw them as their authors or as staff.
void delete_contest(App& app, const Viewer& admin, const EditableContest& checked);

// Such as "15m" or "+15m". Throws Refused.
[[nodiscard]] contest::Duration parse_extra_time(std::string_view typed);
// `extra` is typed. A freeze that has begun keeps its moment. Own clocks get it too, unless they have run out.
contest::Contest extend_contest(App& app, const Viewer& admin, const EditableContest& checked, std::string_view extra,
                                bool count_late = false);
// Ends the common time, unless it has ended. Extra time then runs from now, and sittings stay.
contest::Contest end_contest(App& app, const Viewer& admin, const EditableContest& checked);

// Shows everyone the true board, as the last step of a reveal does, or freezes it again. Only after the end.
void set_thawed(App& app, const Viewer& admin, const EditableContest& checked, bool thawed);

// Lets users who can see the contest read everyone's source after the end, except for frozen submissions, and for
// problems that are in work that is under way.
void set_sources_open(App& app, const Viewer& admin, const EditableContest& checked, bool open);

}  // namespace gavel::service
