// How a user stands to a contest: the facts from which access.hpp and the contest services decide.
#pragma once

#include <optional>
#include <string_view>

#include "judge/contest/virtual_run.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

[[nodiscard]] bool is_in_class(const User& user, const contest::Contest& contest);
// Named, in one of its classes, or already taking part.
[[nodiscard]] bool is_entrant(App& app, const User& user, const contest::Contest& contest);
// An entrant, or one who would become so by submitting.
[[nodiscard]] bool may_compete(App& app, const User& user, const contest::Contest& contest);
[[nodiscard]] bool may_see_contest(App& app, const Viewer& viewer, const contest::Contest& contest);
[[nodiscard]] bool may_see_contest_problems(const Viewer& viewer, const contest::Contest& contest);
// Over, with the true board public.
[[nodiscard]] bool is_settled(const contest::Contest& contest, Time now);

[[nodiscard]] std::optional<contest::VirtualRun> virtual_run_of(App& app, const Viewer& viewer,
                                                                const contest::Contest& contest);
[[nodiscard]] bool is_running_virtually(App& app, const Viewer& viewer, const contest::Contest& contest);

// Whether help with a problem, such as others' source or an explanation, would be unfair now: it is in a scheduled or
// running contest, or in the viewer's virtual run.
[[nodiscard]] bool is_contested(App& app, const Viewer& viewer, const ProblemId& problem);

// Also for a contest that the viewer may not see, so that its name does not leak.
[[nodiscard]] Refusal no_such_contest(std::string_view id);

}  // namespace gavel::service
