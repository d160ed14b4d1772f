#include "judge/service/teams/forming.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/store/users.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

bool forms_teams_in(App& app, const Viewer& viewer, const ClassId& id) {
    return viewer.user && viewer.user->role_in(id) == Role::student && team_size_in(app, id) > 0;
}

void require_may_form_team(App& app, const Viewer& viewer, const ClassId& id) {
    if (!forms_teams_in(app, viewer, id)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "The teacher of {0} does not let you form teams.", id)};
    }
    if (!may_form_team(app, viewer, id)) {
        throw Refused{refuse(Refusal::Kind::conflict, "Leave your team in {0} first.", id)};
    }
}

void require_room(App& app, const ClassId& id, std::size_t people) {
    if (const int size = team_size_in(app, id); std::cmp_greater(people, size)) {
        throw Refused{refuse(Refusal::Kind::conflict, "A team in {0} has at most {1} members.", id, size)};
    }
}

// A board shows only the name, so a student must not take that of her classmates' team.
void require_free_name(App& app, const ClassId& id, std::string_view name) {
    const auto is_in_class = [&](const User& member) { return member.role_in(id) == Role::student; };
    for (const Team& team : store::all_teams(app.db())) {
        if (boost::iequals(team.name, trimmed(name)) && std::ranges::any_of(team.members, is_in_class)) {
            throw Refused{refuse(Refusal::Kind::conflict, "{0} already has a team called {1}.", id, team.name)};
        }
    }
}

enum class Open { to_members, to_invited, to_both };

// Stores what `change` makes of a team that students formed. It also gets the class.
template <typename Change>
void change_own_team(App& app, const Viewer& viewer, std::string_view id, Open open, const Change& change) {
    store::Transaction transaction{app.db()};
    const UserId user = viewer.user.value().id;
    auto team = store::find_team(app.db(), id);
    if (!team || !team->formed_in ||
        !((open != Open::to_invited && team->has_member(user)) ||
          (open != Open::to_members && team->has_invited(user)))) {
        throw Refused{no_such_team(id)};
    }
    change(*team, *team->formed_in);
    if (team->members.empty()) {
        dissolve_team(app, *team, viewer.now);
    } else {
        store_team(app, viewer, *team);
    }
    transaction.commit();
}

}  // namespace

void allow_teams(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view size) {
    as_admin_action(app, viewer, fmt::format("team allow {} {}", checked.id, size), [&] {
        const auto most = parse_number<int>(trimmed(size));
        if (!most || *most < 0 || *most > largest_team) {
            throw bad_input("A team's size is a number up to {0}, or 0 for no teams.", largest_team);
        }
        store::set_team_size(app.db(), taught_class(app, viewer, checked.id).id, *most);
    });
}

int team_size_in(App& app, const ClassId& class_id) {
    return store::team_size_in(app.db(), class_id);
}

std::vector<Team> own_teams(App& app, const Viewer& viewer) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    if (!viewer.user || exam_under_way(app, *calendar_of(app), viewer) != nullptr) {
        return {};
    }
    const auto keep_known_name = [&](User& user) {
        if (!viewer.is(user.id) && !contest::may_know_name(viewer, user.classes)) {
            user.display_name = user.name;
        }
    };
    auto teams = store::teams_of(app.db(), viewer.user->id);
    for (Team& team : teams) {
        std::ranges::for_each(team.members, keep_known_name);
        std::ranges::for_each(team.invited, keep_known_name);
    }
    return teams;
}

bool may_form_team(App& app, const Viewer& viewer, const ClassId& class_id) {
    const auto is_hers_there = [&](const Team& team) {
        return team.formed_in == class_id && team.has_member(viewer.user->id);
    };
    return forms_teams_in(app, viewer, class_id) &&
           std::ranges::none_of(store::teams_of(app.db(), viewer.user->id), is_hers_there);
}

std::vector<User> possible_team_mates(App& app, const Viewer& viewer, const ClassId& class_id) {
    if (!forms_teams_in(app, viewer, class_id)) {
        return {};
    }
    auto users = store::members_of(app.db(), class_id);
    std::erase_if(users, [&](const User& user) {
        return viewer.is(user.id) || user.disabled || user.role_in(class_id) != Role::student;
    });
    return users;
}

Team form_team(App& app, const Viewer& viewer, std::string_view class_id, const std::string& name) {
    store::Transaction transaction{app.db()};
    const ClassId home = find_class(app, viewer, class_id).id;
    require_may_form_team(app, viewer, home);
    require_free_name(app, home, name);
    Team team = store_team(app, viewer,
                           {.id = free_team_id(app, name), .name = name, .formed_in = home, .members = {*viewer.user}});
    transaction.commit();
    return team;
}

void invite_to_team(App& app, const Viewer& viewer, std::string_view id, std::string_view classmate) {
    change_own_team(app, viewer, id, Open::to_members, [&](Team& team, const ClassId& home) {
        const auto choices = possible_team_mates(app, viewer, home);
        const auto chosen =
            std::ranges::find_if(choices, [&](const User& user) { return boost::iequals(user.name, classmate); });
        if (chosen == choices.end()) {
            throw bad_input("{0} is not in the class {1}.", classmate, home);
        }
        if (!team.has_member(chosen->id) && !team.has_invited(chosen->id)) {
            team.invited.push_back(*chosen);
            require_room(app, home, team.members.size() + team.invited.size());
        }
    });
}

void withdraw_invitation(App& app, const Viewer& viewer, std::string_view id, std::string_view classmate) {
    change_own_team(app, viewer, id, Open::to_members, [&](Team& team, const ClassId& /*home*/) {
        std::erase_if(team.invited, [&](const User& user) { return user.name == classmate; });
    });
}

void accept_invitation(App& app, const Viewer& viewer, std::string_view id) {
    change_own_team(app, viewer, id, Open::to_invited, [&](Team& team, const ClassId& home) {
        require_may_form_team(app, viewer, home);
        team.members.push_back(*viewer.user);
        require_room(app, home, team.members.size());
    });
}

void leave_team(App& app, const Viewer& viewer, std::string_view id) {
    change_own_team(app, viewer, id, Open::to_both, [&](Team& team, const ClassId& /*home*/) {
        const auto is_viewer = [&](const User& user) { return viewer.is(user.id); };
        std::erase_if(team.members, is_viewer);
        std::erase_if(team.invited, is_viewer);
    });
}

}  // namespace gavel::service
