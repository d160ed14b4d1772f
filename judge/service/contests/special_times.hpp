// Extra time for one entrant of a contest or an exam, and a sitting of her own.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/record.hpp"
#include "judge/service/contests/editing.hpp"

namespace gavel::service {

// As typed. What is not set stays, and what is empty is taken back.
struct TimeForm {
    std::optional<std::string> extra;    // In all, such as "15m".
    std::optional<std::string> sitting;  // Its start. What she sent before counts again only if it is taken back.
    // When extra time comes after her end, what she has sent since then stays upsolving unless this is set.
    bool count_late = false;
};

// The user of that name, who must be able to compete, or a member of the entered team of that id. Throws Refused.
[[nodiscard]] User entrant_named(App& app, const contest::Contest& contest, std::string_view name);

// Both apply to her whole team, and return the new terms. `name` is as for entrant_named().
contest::Terms set_entrant_time(App& app, const Viewer& viewer, const EditableContest& checked, std::string_view name,
                                const TimeForm& form);
// Adds to the extra time that she has, or takes that much of it back.
contest::Terms extend_entrant(App& app, const Viewer& viewer, const EditableContest& checked, std::string_view name,
                              contest::Duration more, bool count_late = false);

// As end_contest(), and ends all extra time and sittings too. A sitting that has not begun is taken back.
contest::Contest end_for_everyone(App& app, const Viewer& viewer, const EditableContest& checked);

// Those whose time lasts beyond both now and the common end, so that the results wait for them. The last is first.
[[nodiscard]] std::vector<contest::Entrant> holding_results(const contest::Record& record, Time now);

// One sentence that says when her time begins and ends. `shown` words a moment.
[[nodiscard]] Message time_summary(const contest::Contest& contest, std::string_view name, const contest::Terms& terms,
                                   const std::function<std::string(Time)>& shown);

// These are steps of changing a contest's length, inside the caller's transaction.
// Keeps a longer own time from starting again the clocks that have run out.
void stop_finished_clocks(App& app, const contest::Contest& contest, Time now);
// Gives the change in what each is allowed also to those who have a fixed end that is still to come.
void move_fixed_ends(App& app, const contest::Contest& before, const contest::Contest& after, Time now);

}  // namespace gavel::service
