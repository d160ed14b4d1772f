#include "judge/service/teams/entering.hpp"

#include <boost/algorithm/string.hpp>

#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/team_entries.hpp"

namespace gavel::service {
namespace {

Refused plays_for_team(const User& user, const store::TeamEntry& entry) {
    return Refused{refuse(Refusal::Kind::conflict,
                          "{0} plays for the team {1}, and nobody can be in two rows of one contest.", user.name,
                          entry.id)};
}

}  // namespace

void enter_team(App& app, const contest::Contest& contest, const Team& team) {
    if (team.members.empty()) {
        throw bad_input("A team has from 1 to {0} members.", largest_team);
    }
    for (const User& member : team.members) {
        if (const auto entry = store::team_entry_of(app.db(), contest.id, member.id);
            entry && entry->number != team.number) {
            throw plays_for_team(member, *entry);
        }
    }
    if (const auto namesake = store::find_team_entry(app.db(), contest.id, team.id);
        namesake && namesake->number != team.number) {
        throw Refused{refuse(Refusal::Kind::conflict, "A deleted team {0} is on this board.", team.id)};
    }
    store::enter_team(app.db(), contest, team);
}

void set_entered_teams(App& app, const Viewer& viewer, const contest::Contest& contest, std::string_view ids) {
    const auto listed = items_of(ids);
    for (const auto& entry : store::team_entries(app.db(), contest.id)) {
        const auto names_it = [&](const std::string& id) { return boost::iequals(id, entry.id); };
        if (std::ranges::none_of(listed, names_it) && !store::has_submitted(app.db(), contest.id, entry.number)) {
            store::withdraw_team(app.db(), contest, entry.number);
        }
    }
    for (const auto& id : listed) {
        if (!store::find_team_entry(app.db(), contest.id, id)) {
            enter_team(app, contest, managed_team(app, viewer, id));
        }
    }
}

std::vector<TeamId> entered_teams(App& app, const contest::Contest& contest) {
    std::vector<TeamId> ids;
    std::ranges::transform(store::team_entries(app.db(), contest.id), std::back_inserter(ids), &store::TeamEntry::id);
    return ids;
}

void require_no_team(App& app, const contest::Contest& contest, std::span<const User> users) {
    for (const User& user : users) {
        if (const auto entry = store::team_entry_of(app.db(), contest.id, user.id)) {
            throw plays_for_team(user, *entry);
        }
    }
}

}  // namespace gavel::service
