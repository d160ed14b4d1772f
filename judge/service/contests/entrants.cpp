#include "judge/service/contests/entrants.hpp"

#include <boost/describe/enum_from_string.hpp>

#include <algorithm>
#include <tuple>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/teams/entering.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {
namespace {

Refused not_an_entrant(std::string_view name) {
    return Refused{refuse(Refusal::Kind::not_found, "{0} is not an entrant of this contest.", name)};
}

}  // namespace

std::vector<contest::Entrant> list_entrants(App& app, std::string_view id) {
    auto entrants = contest_record(app, id)->entrants;
    std::ranges::sort(entrants, {}, [](auto& entrant) { return std::tie(entrant.ghost, entrant.name, entrant.id); });
    return entrants;
}

void add_entrants(App& app, const Viewer& admin, const EditableContest& checked, std::string_view names) {
    as_admin_action(app, admin, fmt::format("contest add-entrants {} {}", checked.id, names), [&] {
        const auto contest = contest_to_change(app, admin, checked);
        const auto listed = items_of(names);
        if (listed.empty()) {
            throw bad_input("Name at least one user.");
        }
        std::vector<User> users;
        for (const auto& name : listed) {
            if (!store::find_team(app.db(), name)) {
                users.push_back(managed_user(app, admin, name));
            } else if (admin.now < contest.schedule.end() || !store::find_team_entry(app.db(), contest.id, name)) {
                enter_team(app, contest, managed_team(app, admin, name));
            }
        }
        require_no_team(app, contest, users);
        store::name_entrants(app.db(), contest.id, users);
        store::link_entrants_submissions(app.db(), contest, admin.now);
        store::share_within_teams(app.db(), contest);
    });
}

void remove_entrant(App& app, const Viewer& admin, const EditableContest& checked, std::string_view name) {
    as_admin_action(app, admin, fmt::format("contest remove-entrant {} {}", checked.id, name), [&] {
        const auto contest = contest_to_change(app, admin, checked);
        if (const auto team = store::find_team_entry(app.db(), contest.id, name)) {
            store::withdraw_team(app.db(), contest, team->number);
            store::share_within_teams(app.db(), contest);
            return;
        }
        const auto user = find_user(app, name);
        if (const auto team = store::team_entry_of(app.db(), contest.id, user.id)) {
            throw Refused{refuse(Refusal::Kind::conflict,
                                 "{0} plays for the team {1}. Change or remove the team instead.", user.name,
                                 team->id)};
        }
        if (is_in_class(user, contest)) {
            throw Refused{refuse(Refusal::Kind::conflict, "{0} takes part with their class. Disqualify them instead.",
                                 user.name)};
        }
        if (!store::delete_entrant(app.db(), contest.id, user.id)) {
            throw not_an_entrant(name);
        }
    });
}

void set_entrant_status(App& app, const Viewer& admin, const EditableContest& checked, std::string_view name,
                        std::string_view status) {
    as_admin_action(app, admin, fmt::format("contest mark {} {} {}", checked.id, name, status), [&] {
        const auto contest = contest_to_change(app, admin, checked);
        contest::EntrantStatus wanted{};
        if (!boost::describe::enum_from_string(std::string{status}.c_str(), wanted)) {
            throw bad_input("An entrant is official, unofficial or disqualified, not \"{0}\".", status);
        }
        if (const auto team = store::find_team_entry(app.db(), contest.id, name)) {
            store::set_entrant_status(app.db(), contest.id, team->member, wanted);
            return;
        }
        // A user who takes part comes before a ghost of that id, and the ghost before a user who only might.
        const auto user = store::find_user(app.db(), name);
        if (!(user && is_entrant(app, *user, contest)) && store::set_ghost_status(app.db(), contest.id, name, wanted)) {
            return;
        }
        if (!user || !may_compete(app, *user, contest)) {
            throw not_an_entrant(name);
        }
        store::set_entrant_status(app.db(), contest.id, user->id, wanted);
    });
}

std::vector<store::Sighting> second_addresses(App& app, const contest::Contest& exam) {
    return store::second_addresses(app.db(), exam.id);
}

}  // namespace gavel::service
