#include "judge/service/contests/admission.hpp"

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/store/contests/entrants.hpp"

namespace gavel::service {

bool is_in_class(const User& user, const contest::Contest& contest) {
    return may(user, Action::compete) && std::ranges::find(contest.classes, user.class_name) != contest.classes.end();
}

bool is_entrant(App& app, const User& user, const contest::Contest& contest) {
    return is_in_class(user, contest) || store::entrant_status(app.db(), contest.id, user.id);
}

bool may_compete(App& app, const User& user, const contest::Contest& contest) {
    return (contest.open && may(user, Action::compete)) || is_entrant(app, user, contest);
}

bool may_see_contest(App& app, const Viewer& viewer, const contest::Contest& contest) {
    // An admin who previews sees what an entrant would.
    return may(viewer, Action::run_contests) || contest.open ||
           (viewer.user && (may(*viewer.user, Action::run_contests) || is_entrant(app, *viewer.user, contest)));
}

bool may_see_contest_problems(const Viewer& viewer, const contest::Contest& contest) {
    return may(viewer, Action::run_contests) || viewer.now >= contest.schedule.start;
}

bool is_settled(const contest::Contest& contest, Time now) {
    return now >= contest.schedule.end() && !contest.is_frozen(now);
}

std::optional<contest::VirtualRun> virtual_run_of(App& app, const Viewer& viewer, const contest::Contest& contest) {
    auto run = viewer.user ? store::find_virtual_run(app.db(), contest.id, viewer.user->id) : std::nullopt;
    // Extending or moving the contest may have put a run inside it.
    return run && run->start >= contest.schedule.end() ? run : std::nullopt;
}

bool is_running_virtually(App& app, const Viewer& viewer, const contest::Contest& contest) {
    const auto run = virtual_run_of(app, viewer, contest);
    return run && run->is_live(viewer.now);
}

bool is_contested(App& app, const Viewer& viewer, const ProblemId& problem) {
    const auto calendar = calendar_of(app);
    return std::ranges::any_of(calendar->with_problem(problem), [&](const contest::Contest* contest) {
        return viewer.now < contest->schedule.end() || is_running_virtually(app, viewer, *contest);
    });
}

Refusal no_such_contest(std::string_view id) {
    return refuse(Refusal::Kind::not_found, "There is no contest {0}.", id);
}

}  // namespace gavel::service
