#include "judge/service/teams/roster_teams.hpp"

#include <map>
#include <set>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/teams/teams.hpp"
#include "judge/store/users.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

// The ids of the teams that a roster may update, by their names and ids. Those that students formed are theirs.
using TeamsByName = std::map<std::string, TeamId>;

// What cannot be a user name was meant as a real name.
void require_user_name(const std::string& cell, const std::string& prefix, const sheets::RosterTeam& team) {
    try {
        check_user_name(prefix + cell);
    } catch (const Refused&) {
        throw bad_input("Line {0}: no student is called \"{1}\". To make an account, give a user name instead.",
                        team.line, cell);
    }
}

void import_team(App& app, const Viewer& importer, const sheets::RosterTeam& row, const TeamsByName& known) {
    std::string members;
    for (const auto& member : row.members) {
        members += member.user + ",";
    }
    const auto namesake = known.find(lower_case(row.name));
    const TeamId id = row.id.empty() && namesake != known.end() ? namesake->second : row.id;
    const TeamForm form{.name = row.name.empty() || row.name == id ? std::nullopt : std::optional{row.name},
                        .members = members};
    if (store::find_team(app.db(), id)) {
        edit_team(app, importer, managed_team(app, importer, id), form);
    } else {
        create_team(app, as_teacher(importer), id, form);
    }
}

}  // namespace

std::vector<sheets::RosterEntry> identify_members(App& app, const Viewer& importer, std::span<sheets::RosterTeam> teams,
                                                  const std::string& prefix) {
    std::multimap<std::string, std::string> by_real_name;
    for (const User& user : store::all_users(app.db())) {
        if (user.display_name != user.name && may_manage(importer, user)) {
            by_real_name.emplace(lower_case(user.display_name), user.name);
        }
    }
    std::vector<sheets::RosterEntry> entries;
    std::set<std::string> listed;
    for (auto& team : teams) {
        for (auto& member : team.members) {
            const auto key = lower_case(member.user);
            const auto namesakes = store::find_user(app.db(), prefix + member.user) ? 0 : by_real_name.count(key);
            if (namesakes > 1) {
                throw bad_input("Line {0}: several users are called {1}. Give the user name.", team.line, member.user);
            }
            if (namesakes == 0) {
                require_user_name(member.user, prefix, team);
            }
            member.user = namesakes == 1 ? by_real_name.find(key)->second : prefix + member.user;
            if (listed.insert(lower_case(member.user)).second) {
                entries.push_back(member);
            }
        }
    }
    return entries;
}

void import_teams(App& app, const Viewer& importer, std::span<const sheets::RosterTeam> teams) {
    TeamsByName known;
    for (const Team& team : teams.empty() ? std::vector<Team>{} : managed_teams(app, importer)) {
        if (!team.formed_in) {
            known.emplace(lower_case(team.name), team.id);
            known[lower_case(team.id)] = team.id;
        }
    }
    for (const auto& row : teams) {
        try {
            import_team(app, importer, row, known);
        } catch (const Refused& error) {
            throw bad_input("Line {0}: {1}", row.line, error.refusal);
        }
    }
}

}  // namespace gavel::service
