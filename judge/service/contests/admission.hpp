// How a user stands to a contest or a homework: facts, from which contest/rights.hpp decides.
#pragma once

#include <optional>
#include <vector>

#include "judge/contest/rights.hpp"
#include "judge/service/app.hpp"
#include "judge/service/contests/calendar.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// As a student.
[[nodiscard]] bool is_in_class(const User& user, const contest::Contest& contest);
// Named, in one of its classes, or already taking part.
[[nodiscard]] bool is_entrant(App& app, const User& user, const contest::Contest& contest);
// An entrant, or one who would become so by submitting.
[[nodiscard]] bool may_compete(App& app, const User& user, const contest::Contest& contest);
struct TeamName {
    TeamId id;
    std::string name;
};
// The team for which she plays in it or, while her virtual run lasts, in that. Empty if she plays alone.
[[nodiscard]] std::optional<TeamName> team_in(App& app, const Viewer& viewer, const contest::Contest& contest);
[[nodiscard]] contest::Terms terms_of(App& app, const Viewer& viewer, const contest::Contest& contest);

// Over, with the true board public.
[[nodiscard]] bool is_settled(const contest::Contest& contest, Time now);

// All of the viewer's, the latest first, and that latest.
[[nodiscard]] std::vector<contest::VirtualRun> virtual_runs_of(App& app, const Viewer& viewer,
                                                               const contest::Contest& contest);
[[nodiscard]] std::optional<contest::VirtualRun> virtual_run_of(App& app, const Viewer& viewer,
                                                                const contest::Contest& contest);
[[nodiscard]] bool is_running_virtually(App& app, const Viewer& viewer, const contest::Contest& contest);
// The exam that the viewer is sitting, or null.
[[nodiscard]] const contest::Contest* exam_under_way(App& app, const Calendar& calendar, const Viewer& viewer);
// Remembers the address of one who is sitting an exam, for the teacher.
void note_presence(App& app, const Viewer& viewer, std::string_view address);

// Also for a contest that the viewer may not see, so that its name does not leak.
[[nodiscard]] Refusal no_such_contest(std::string_view id);
// For one who sees only its published board.
[[nodiscard]] Refused not_admitted();
// For one who may see a thing, but not do this to it.
[[nodiscard]] Refused not_allowed();

}  // namespace gavel::service
