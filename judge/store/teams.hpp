// Teams as they are now. Who played for one in a contest is in contests/team_entries.hpp.
// Each change is published as topic::users.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct Team {
    TeamNumber number{};
    TeamId id;  // Unique among teams and users, without regard to letter case.
    std::string name;
    std::optional<ClassId> formed_in;  // Set if students formed it themselves.
    std::vector<User> members;
    std::vector<User> invited;

    [[nodiscard]] bool has_member(UserId user) const { return std::ranges::count(members, user, &User::id) > 0; }
    [[nodiscard]] bool has_invited(UserId user) const { return std::ranges::count(invited, user, &User::id) > 0; }
};

[[nodiscard]] std::vector<Team> all_teams(Database& db);
// With those that have invited her.
[[nodiscard]] std::vector<Team> teams_of(Database& db, UserId user);
[[nodiscard]] std::optional<Team> find_team(Database& db, std::string_view id);
// Also by a deleted team that is still on a board.
[[nodiscard]] bool is_team_id_used(Database& db, std::string_view id);

// Creates it if it has no number, and returns it as it is stored.
Team save_team(Database& db, const Team& team);
// Boards and virtual runs that still have it keep it.
void delete_team(Database& db, TeamNumber team);

// How many of its students may form a team; zero where they may not.
[[nodiscard]] int team_size_in(Database& db, const ClassId& id);
void set_team_size(Database& db, const ClassId& id, int size);

}  // namespace gavel::store
