#include "judge/store/teams.hpp"

#include "judge/store/changes.hpp"
#include "judge/store/users.hpp"

namespace gavel::store {
namespace {

const std::string select_team = "SELECT number, id, name, formed_in FROM teams WHERE NOT deleted ";

auto team_reader(Database& db) {
    return [&db](Rows& row) {
        Team team;
        row.read(team.number, team.id, team.name, team.formed_in);
        for (Rows member =
                 db.query("SELECT invited, name FROM team_members JOIN users ON id = user WHERE team = ? ORDER BY name",
                          team.number);
             member.next();) {
            auto& people = member.get<bool>() ? team.invited : team.members;
            people.push_back(find_user(db, member.get<std::string>()).value());
        }
        return team;
    };
}

}  // namespace

std::vector<Team> all_teams(Database& db) {
    return db.all(team_reader(db), select_team + "ORDER BY id");
}

std::vector<Team> teams_of(Database& db, UserId user) {
    return db.all(team_reader(db),
                  select_team + "AND number IN (SELECT team FROM team_members WHERE user = ?) ORDER BY id", user);
}

std::optional<Team> find_team(Database& db, std::string_view id) {
    return db.first(team_reader(db), select_team + "AND id = ?", id);
}

bool is_team_id_used(Database& db, std::string_view id) {
    return db
        .query(
            "SELECT 1 FROM teams WHERE id = ? "
            "AND (NOT deleted OR EXISTS (SELECT 1 FROM contest_entrants WHERE team = number))",
            id)
        .next();
}

Team save_team(Database& db, const Team& team) {
    const auto stored = db.first(column<TeamNumber>,
                                 "INSERT INTO teams (number, id, name, formed_in) VALUES (nullif(?1, 0), ?2, ?3, ?4) "
                                 "ON CONFLICT (number) DO UPDATE SET name = ?3 RETURNING number",
                                 team.number, team.id, team.name, team.formed_in);
    db.execute("DELETE FROM team_members WHERE team = ?", stored);
    for (const bool invited : {false, true}) {
        for (const User& user : invited ? team.invited : team.members) {
            db.execute("INSERT OR IGNORE INTO team_members VALUES (?, ?, ?)", stored, user.id, invited);
        }
    }
    note_change(db, topic::users);
    return find_team(db, team.id).value();
}

void delete_team(Database& db, TeamNumber team) {
    db.execute("DELETE FROM team_members WHERE team = ?", team);
    db.execute("UPDATE teams SET deleted = 1 WHERE number = ?", team);
    note_change(db, topic::users);
}

int team_size_in(Database& db, const ClassId& id) {
    return db.first(column<int>, "SELECT size FROM team_sizes WHERE class = ?", id).value_or(0);
}

void set_team_size(Database& db, const ClassId& id, int size) {
    db.execute("REPLACE INTO team_sizes VALUES (?, ?)", id, size);
    note_change(db, topic::users);
}

}  // namespace gavel::store
