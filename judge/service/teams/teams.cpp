#include "judge/service/teams/teams.hpp"

#include <boost/algorithm/string.hpp>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/teams/entering.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/users.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

bool may_manage_team(const Viewer& viewer, const Team& team) {
    const auto is_hers = [&](const User& member) { return may_manage(viewer, member); };
    return may(viewer, Action::administer) || (!team.members.empty() && std::ranges::all_of(team.members, is_hers));
}

// Boards and the Contest API name teams and users by the same ids.
void require_new_team_id(App& app, std::string_view id) {
    check_id(id);
    if (store::find_team(app.db(), id) || store::find_user(app.db(), id)) {
        throw Refused{refuse(Refusal::Kind::conflict, "There is already a team or a user {0}.", id)};
    }
}

Team with_form(App& app, const Viewer& viewer, Team team, const TeamForm& form) {
    team.name = form.name.value_or(team.name);
    if (form.members) {
        team.members = users_named(app, viewer, *form.members);
    }
    return team;
}

std::string team_flags(const TeamForm& form) {
    return (form.members ? fmt::format(" --members \"{}\"", *form.members) : "") +
           (form.name ? fmt::format(" --name \"{}\"", *form.name) : "");
}

contest::Terms terms_of_team(App& app, const contest::Contest& contest, const Team& team) {
    const auto entry = store::find_team_entry(app.db(), contest.id, team.id);
    return entry ? store::terms_of(app.db(), contest.id, entry->member) : contest::Terms{};
}

// Only one who runs a contest changes it once it has started, or lets someone into it from outside its classes.
void update_entry(App& app, const Viewer& viewer, const contest::Contest& contest, Team team) {
    const bool runs_it = may(viewer, Action::run_contests, contest);
    const auto terms = terms_of_team(app, contest, team);
    const bool is_history = viewer.now >= std::max(contest.schedule.end(), contest.closes(terms));
    if (runs_it ? is_history : contest.has_started(terms, viewer.now)) {
        return;
    }
    if (!runs_it && !contest.classes.empty()) {
        std::erase_if(team.members, [&](const User& member) { return !may_compete(app, member, contest); });
    }
    team.members.empty() ? store::withdraw_team(app.db(), contest, team.number) : enter_team(app, contest, team);
    store::link_entrants_submissions(app.db(), contest, viewer.now);
    store::share_within_teams(app.db(), contest);
}

}  // namespace

ManagedTeam managed_team(App& app, const Viewer& viewer, std::string_view id) {
    auto team = store::find_team(app.db(), id);
    if (!team || !may_manage_team(viewer, *team)) {
        throw Refused{no_such_team(id)};
    }
    return ManagedTeam{std::move(*team)};
}

std::vector<Team> managed_teams(App& app, const Viewer& viewer) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    auto teams = store::all_teams(app.db());
    std::erase_if(teams, [&](const Team& team) { return !may_manage_team(viewer, team); });
    return teams;
}

Team create_team(App& app, const Teacher& viewer, std::string_view id, const TeamForm& form) {
    return as_admin_action(app, viewer, fmt::format("team create {}{}", id, team_flags(form)), [&] {
        const Team team{.id = id.empty() ? free_team_id(app, form.name.value_or("")) : TeamId{id}};
        require_new_team_id(app, team.id);
        return store_team(app, viewer, with_form(app, viewer, team, form));
    });
}

Team edit_team(App& app, const Viewer& viewer, const ManagedTeam& checked, const TeamForm& changes) {
    return as_admin_action(app, viewer, fmt::format("team edit {}{}", checked.id, team_flags(changes)), [&] {
        return store_team(app, viewer, with_form(app, viewer, managed_team(app, viewer, checked.id), changes));
    });
}

void delete_team(App& app, const Viewer& viewer, const ManagedTeam& checked) {
    as_admin_action(app, viewer, fmt::format("team delete {}", checked.id),
                    [&] { dissolve_team(app, managed_team(app, viewer, checked.id), viewer.now); });
}

std::vector<contest::Contest> contests_of_team(App& app, const Team& team) {
    std::vector<contest::Contest> contests;
    for (const ContestId& id : store::contests_entered_by(app.db(), team.number)) {
        contests.push_back(store::find_contest(app.db(), id).value());
    }
    return contests;
}

std::string names_text(const std::vector<User>& users) {
    std::vector<std::string> names;
    std::ranges::transform(users, std::back_inserter(names), &User::name);
    return boost::join(names, ", ");
}

Refusal no_such_team(std::string_view id) {
    return refuse(Refusal::Kind::not_found, "There is no team {0}.", id);
}

TeamId free_team_id(App& app, std::string_view name) {
    constexpr std::size_t longest_stem = 24;
    auto stem = boost::join(words_of(lower_case(name)), "-");
    std::erase_if(stem, !boost::is_alnum() && !boost::is_any_of("-"));
    stem = boost::trim_copy_if(stem.substr(0, longest_stem), boost::is_any_of("-"));
    for (int number = 1;; ++number) {
        auto id = number == 1 && !stem.empty() ? stem : fmt::format("{}-{}", stem.empty() ? "team" : stem, number);
        if (!store::is_team_id_used(app.db(), id) && !store::find_user(app.db(), id)) {
            return id;
        }
    }
}

Team store_team(App& app, const Viewer& viewer, Team team) {
    team.name = trimmed(team.name).empty() ? team.id : std::string{trimmed(team.name)};
    check_display_name(team.name);
    const auto before = store::find_team(app.db(), team.id);
    team = store::save_team(app.db(), team);
    if (team.members.empty() || std::ssize(team.members) > largest_team) {
        throw bad_input("A team has from 1 to {0} members.", largest_team);
    }
    if (!before || names_text(before->members) == names_text(team.members)) {
        return team;
    }
    for (const auto& contest : contests_of_team(app, team)) {
        update_entry(app, viewer, contest, team);
    }
    return team;
}

void dissolve_team(App& app, const Team& team, Time now) {
    for (const auto& contest : contests_of_team(app, team)) {
        if (!contest.has_started(terms_of_team(app, contest, team), now)) {
            store::withdraw_team(app.db(), contest, team.number);
        }
    }
    store::delete_team(app.db(), team.number);
}

}  // namespace gavel::service
