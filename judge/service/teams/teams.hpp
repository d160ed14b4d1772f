// Teams as their coaches manage them. Each change is published as store::topic::users.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/service/app.hpp"
#include "judge/store/teams.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

using store::Team;

inline constexpr int largest_team = 10;

// Any team for an admin, and for a teacher one whose members are all her students. Any other is refused like a
// missing one.
class ManagedTeam : public Team {
    explicit ManagedTeam(Team checked) : Team{std::move(checked)} {}
    friend ManagedTeam managed_team(App& app, const Viewer& viewer, std::string_view id);
};

[[nodiscard]] ManagedTeam managed_team(App& app, const Viewer& viewer, std::string_view id);
[[nodiscard]] std::vector<Team> managed_teams(App& app, const Viewer& viewer);

// As typed. What is not set stays.
struct TeamForm {
    std::optional<std::string> name;     // Empty: the id.
    std::optional<std::string> members;  // A list of user names.
};

// An empty id is made from the name.
Team create_team(App& app, const Teacher& viewer, std::string_view id, const TeamForm& form);
// New members reach the contests that have not started, and the running ones that the viewer runs.
Team edit_team(App& app, const Viewer& viewer, const ManagedTeam& checked, const TeamForm& changes);
// It leaves the contests that have not started, and stays on the other boards.
void delete_team(App& app, const Viewer& viewer, const ManagedTeam& checked);

// Those that it has entered, finished ones too.
[[nodiscard]] std::vector<contest::Contest> contests_of_team(App& app, const Team& team);

// Their user names, as a typed list.
[[nodiscard]] std::string names_text(const std::vector<User>& users);
[[nodiscard]] Refusal no_such_team(std::string_view id);

// The rest is for use cases that change a team, inside their own transactions.

// Made from the name where that can be done.
[[nodiscard]] TeamId free_team_id(App& app, std::string_view name);
// Checks and stores it, and brings its contests up to date.
Team store_team(App& app, const Viewer& viewer, Team team);
void dissolve_team(App& app, const Team& team, Time now);

}  // namespace gavel::service
