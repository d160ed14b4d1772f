#include "judge/service/contests/admission.hpp"

#include <algorithm>

#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/team_entries.hpp"

namespace gavel::service {

bool is_in_class(const User& user, const contest::Contest& contest) {
    return std::ranges::any_of(contest.classes, [&](const ClassId& id) { return user.role_in(id) == Role::student; });
}

bool is_entrant(App& app, const User& user, const contest::Contest& contest) {
    return is_in_class(user, contest) || store::entrant_status(app.db(), contest.id, user.id);
}

bool may_compete(App& app, const User& user, const contest::Contest& contest) {
    return (contest.open && may(user, Action::compete)) || is_entrant(app, user, contest);
}

std::optional<TeamName> team_in(App& app, const Viewer& viewer, const contest::Contest& contest) {
    if (const auto run = virtual_run_of(app, viewer, contest); run && run->is_live(viewer.now)) {
        const auto team = store::virtual_team_of(app.db(), contest.id, viewer.user->id, run->start);
        return team ? std::optional{TeamName{team->id, team->name}} : std::nullopt;
    }
    const auto entry = viewer.user ? store::team_entry_of(app.db(), contest.id, viewer.user->id) : std::nullopt;
    return entry ? std::optional{TeamName{entry->id, entry->name}} : std::nullopt;
}

contest::Terms terms_of(App& app, const Viewer& viewer, const contest::Contest& contest) {
    return viewer.user ? store::terms_of(app.db(), contest.id, viewer.user->id) : contest::Terms{};
}

bool is_settled(const contest::Contest& contest, Time now) {
    return contest.is_over(now) && !contest.is_frozen(now);
}

std::vector<contest::VirtualRun> virtual_runs_of(App& app, const Viewer& viewer, const contest::Contest& contest) {
    // While an entrant has time again, runs wait.
    if (!viewer.user || !contest.is_over(viewer.now)) {
        return {};
    }
    auto runs = store::virtual_runs_of(app.db(), contest.id, viewer.user->id);
    // Extending or moving the contest may have put a run inside it.
    std::erase_if(runs, [&](const contest::VirtualRun& run) { return run.start < contest.schedule.end(); });
    return runs;
}

std::optional<contest::VirtualRun> virtual_run_of(App& app, const Viewer& viewer, const contest::Contest& contest) {
    const auto runs = virtual_runs_of(app, viewer, contest);
    return runs.empty() ? std::nullopt : std::optional{runs.front()};
}

bool is_running_virtually(App& app, const Viewer& viewer, const contest::Contest& contest) {
    const auto run = virtual_run_of(app, viewer, contest);
    return run && run->is_live(viewer.now);
}

const contest::Contest* exam_under_way(App& app, const Calendar& calendar, const Viewer& viewer) {
    for (const auto* exam : calendar.exams()) {
        if (viewer.user && exam->is_under_way(viewer.now) && is_entrant(app, *viewer.user, *exam) &&
            exam->takes_work(terms_of(app, viewer, *exam), viewer.now)) {
            return exam;
        }
    }
    return nullptr;
}

void note_presence(App& app, const Viewer& viewer, std::string_view address) {
    const auto calendar = viewer.user ? calendar_of(app) : nullptr;
    const auto* exam = calendar ? exam_under_way(app, *calendar, viewer) : nullptr;
    if (exam != nullptr && !store::was_seen_at(app.db(), exam->id, viewer.user->id, address)) {
        store::Transaction transaction{app.db()};
        store::note_address(app.db(), exam->id, viewer.user->id, address, viewer.now);
        transaction.commit();
    }
}

Refused not_admitted() {
    return Refused{refuse(Refusal::Kind::forbidden, "This is for the contest's entrants.")};
}

Refused not_allowed() {
    return Refused{refuse(Refusal::Kind::forbidden, "Only the teacher of the class can do this.")};
}

Refusal no_such_contest(std::string_view id) {
    return refuse(Refusal::Kind::not_found, "There is no contest {0}.", id);
}

}  // namespace gavel::service
