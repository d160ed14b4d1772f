// How a user stands to a contest or a homework: the facts from which access.hpp and the other services decide.
#pragma once

#include <optional>

#include "judge/contest/virtual_run.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/app.hpp"
#include "judge/service/contests/calendar.hpp"
#include "support/refusal.hpp"

namespace gavel {

// A contest belongs to its classes, unless it is open to the whole site.
[[nodiscard]] bool may(const Viewer& viewer, Action action, const contest::Contest& contest);

}  // namespace gavel

namespace gavel::service {

// As a student.
[[nodiscard]] bool is_in_class(const User& user, const contest::Contest& contest);
// Named, in one of its classes, or already taking part.
[[nodiscard]] bool is_entrant(App& app, const User& user, const contest::Contest& contest);
// An entrant, or one who would become so by submitting.
[[nodiscard]] bool may_compete(App& app, const User& user, const contest::Contest& contest);
[[nodiscard]] contest::Terms terms_of(App& app, const Viewer& viewer, const contest::Contest& contest);

[[nodiscard]] bool may_see_contest(App& app, const Viewer& viewer, const contest::Contest& contest);
[[nodiscard]] bool may_see_contest_problems(const Viewer& viewer, const contest::Contest& contest);
// Both, for homework: unlike a contest, it is not announced before its start.
[[nodiscard]] bool may_see_work(App& app, const Viewer& viewer, const contest::Contest& work);
// Over, with the true board public.
[[nodiscard]] bool is_settled(const contest::Contest& contest, Time now);

[[nodiscard]] std::optional<contest::VirtualRun> virtual_run_of(App& app, const Viewer& viewer,
                                                                const contest::Contest& contest);
[[nodiscard]] bool is_running_virtually(App& app, const Viewer& viewer, const contest::Contest& contest);
// The exam that the viewer is sitting, or null.
[[nodiscard]] const contest::Contest* exam_under_way(App& app, const Calendar& calendar, const Viewer& viewer);
// Remembers the address of one who is sitting an exam, for the teacher.
void note_presence(App& app, const Viewer& viewer, std::string_view address);

// Whether help with a problem, such as an explanation or its editorial, would be unfair for this viewer now: it is in
// their virtual run or their exam, or in unfinished work of theirs whose feedback is limited.
[[nodiscard]] bool is_contested(App& app, const Viewer& viewer, const ProblemId& problem);
// Whether the viewer may learn nothing but samples about their work on it.
[[nodiscard]] bool withholds_verdicts(App& app, const Viewer& viewer, const ProblemId& problem);
// The viewer's own part of a record, with the attempts at such problems pending.
[[nodiscard]] contest::Record own_record(App& app, const Viewer& viewer, const contest::Contest& contest);

// Also for a contest that the viewer may not see, so that its name does not leak.
[[nodiscard]] Refusal no_such_contest(std::string_view id);
// For one who may see a thing, but not do this to it.
[[nodiscard]] Refused not_allowed();

}  // namespace gavel::service
