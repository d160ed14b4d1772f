// Entering teams in a contest, inside the caller's transaction. It then calls store::share_within_teams().
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/service/teams/teams.hpp"

namespace gavel::service {

// Refused if a member plays for another team there. One who was there on her own brings her submissions along.
void enter_team(App& app, const contest::Contest& contest, const Team& team);

// `ids` is a typed list. A team that is there already keeps its members, and one that has submitted stays though it is
// not listed.
void set_entered_teams(App& app, const Viewer& viewer, const contest::Contest& contest, std::string_view ids);
// With those that have been deleted since its start.
[[nodiscard]] std::vector<TeamId> entered_teams(App& app, const contest::Contest& contest);

// Refused if one of them plays for a team there.
void require_no_team(App& app, const contest::Contest& contest, std::span<const User> users);

}  // namespace gavel::service
