#include "judge/service/contests/directory.hpp"

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/access.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/teams/teams.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/records.hpp"

namespace gavel::service {
namespace {

// The viewer's results and the board beside them.
void add_results(App& app, const Viewer& viewer, ContestView& view) {
    const bool running_virtually = view.virtual_run && view.virtual_run->is_live(viewer.now);
    const auto shown =
        running_virtually ? virtual_scoreboard(app, viewer, view.contest.id) : scoreboard(app, viewer, view.contest.id);
    std::vector<contest::Cell> mine(view.problems.size());
    if (running_virtually) {
        mine = shown->board.row_of(viewer.user->name)->cells;
    } else if (viewer.user) {
        mine = contest::standings(own_record(app, viewer, view.contest)).rows.at(0).cells;
    }
    // The board may be a moment newer than the view, with other problems.
    for (std::size_t i = 0; i < std::min(view.problems.size(), shown->board.columns.size()); ++i) {
        view.problems[i].mine = mine.at(i);
        view.problems[i].mine.first = false;
        view.problems[i].everyone = shown->board.columns.at(i);
    }
}

void start_team_run(App& app, const Viewer& viewer, const contest::Contest& contest, std::string_view id,
                    const contest::VirtualRun& run) {
    const auto team = store::find_team(app.db(), id);
    if (!team || !team->has_member(viewer.user->id)) {
        throw Refused{no_such_team(id)};
    }
    for (const User& member : team->members) {
        const Viewer mate = viewer_for(member, viewer.now);
        if (!rights_to(app, mate, contest).participation) {
            throw Refused{refuse(Refusal::Kind::conflict, "This contest is not open to {0}.", member.name)};
        }
        if (is_running_virtually(app, mate, contest)) {
            throw Refused{refuse(Refusal::Kind::conflict, "{0} is in another run of this contest.", member.name)};
        }
        store::save_virtual_run(app.db(), contest.id, member.id, run, team->number);
    }
}

}  // namespace

std::vector<contest::Contest> list_contests(App& app, const Viewer& viewer) {
    const auto calendar = calendar_of(app);
    std::vector<contest::Contest> listed;
    for (const auto& contest : calendar->all()) {
        if (const auto rights = contest.is_homework() ? WorkRights{} : rights_to(app, viewer, contest);
            rights.existence) {
            listed.push_back(contest::as_shown(contest, rights));
        }
    }
    return listed;
}

bool has_unfinished_virtual_run(App& app, const Viewer& viewer) {
    return viewer.user && store::has_virtual_run_after(app.db(), viewer.user->id, viewer.now);
}

contest::Contest find_contest(App& app, const Viewer& viewer, std::string_view id) {
    auto work = find_work(app, viewer, id);
    if (work.is_homework()) {
        throw Refused{no_such_contest(id)};
    }
    return work;
}

contest::Contest find_work(App& app, const Viewer& viewer, std::string_view id, std::optional<Action> action) {
    const auto calendar = calendar_of(app);
    const auto* work = calendar->find(id);
    const WorkRights rights = work != nullptr ? rights_to(app, viewer, *work) : WorkRights{};
    if (!rights.existence) {
        throw Refused{no_such_contest(id)};
    }
    if (action && !may(viewer, *action, *work)) {
        throw not_allowed();
    }
    return contest::as_shown(*work, rights);
}

contest::Schedule clock_of(App& app, const Viewer& viewer, const contest::Contest& contest) {
    if (const auto run = virtual_run_of(app, viewer, contest); run && run->is_live(viewer.now)) {
        return {run->start, contest.schedule.duration, contest.schedule.freeze};
    }
    return contest.window(terms_of(app, viewer, contest));
}

void open_contest(App& app, const Viewer& viewer, std::string_view id) {
    store::Transaction transaction{app.db()};
    const auto contest = find_contest(app, viewer, id);
    auto terms = terms_of(app, viewer, contest);
    if (!contest.window(terms).is_live(viewer.now) || !may_compete(app, viewer.user.value(), contest)) {
        throw Refused{refuse(Refusal::Kind::conflict, "Your time in {0} is not running.", contest.title)};
    }
    if (contest.awaits_opening(terms)) {
        terms.opened_at = viewer.now;
        store::set_terms(app.db(), contest.id, viewer.user->id, terms);
        transaction.commit();
    }
}

ContestView view_contest(App& app, const Viewer& viewer, std::string_view id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    ContestView view{.contest = find_contest(app, viewer, id)};
    const auto& contest = view.contest;
    view.virtual_run = virtual_run_of(app, viewer, contest);
    const bool running_virtually = view.virtual_run && view.virtual_run->is_live(viewer.now);
    view.clock = clock_of(app, viewer, contest);
    view.phase = view.clock.phase(viewer.now);

    view.rights = rights_to(app, viewer, contest);
    if (view.rights.titles) {
        for (const auto& problem : contest.problems) {
            view.problems.push_back(
                {.problem = problem, .available = visible_problem(app, viewer, problem.id).has_value()});
        }
        add_results(app, viewer, view);
    }

    const bool over = contest.is_over(viewer.now);
    if (viewer.user) {
        view.competing = may_compete(app, *viewer.user, contest);
        view.status = store::entrant_status(app.db(), contest.id, viewer.user->id).value_or(view.status);
        view.terms = terms_of(app, viewer, contest);
        view.may_open = view.competing && view.clock.is_live(viewer.now) && contest.awaits_opening(view.terms);
        view.may_start_virtual = over && !running_virtually && view.rights.participation;
    }
    return view;
}

contest::VirtualRun start_virtual_run(App& app, const Viewer& viewer, std::string_view id, std::string_view team) {
    store::Transaction transaction{app.db()};
    const auto contest = find_contest(app, viewer, id);
    if (!viewer.user) {
        throw Refused{refuse(Refusal::Kind::unauthenticated, "Log in first.")};
    }
    if (!rights_to(app, viewer, contest).participation) {
        throw not_admitted();
    }
    if (!contest.is_over(viewer.now)) {
        throw Refused{refuse(Refusal::Kind::conflict, "The contest is not over yet.")};
    }
    // A second click must not put the clock back.
    if (is_running_virtually(app, viewer, contest)) {
        return *virtual_run_of(app, viewer, contest);
    }
    const contest::VirtualRun run{viewer.now, viewer.now + contest.schedule.duration};
    team.empty() ? store::save_virtual_run(app.db(), contest.id, viewer.user->id, run)
                 : start_team_run(app, viewer, contest, team, run);
    transaction.commit();
    return run;
}

void stop_virtual_run(App& app, const Viewer& viewer, std::string_view id) {
    store::Transaction transaction{app.db()};
    const auto contest = find_contest(app, viewer, id);
    if (is_running_virtually(app, viewer, contest)) {
        store::end_virtual_run(app.db(), contest.id, viewer.user->id, viewer.now);
        transaction.commit();
    }
}

}  // namespace gavel::service
