// Students forming their own teams, in a class whose teacher allows it. Team mates read each other's code, so a student
// joins only by accepting. What they change reaches no contest that has started.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/service/classes/classes.hpp"
#include "judge/service/teams/teams.hpp"

namespace gavel::service {

// `size` is typed: how many students may be in one team, or 0 to let them form none. Teams that exist stay.
void allow_teams(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view size);
[[nodiscard]] int team_size_in(App& app, const ClassId& class_id);

// With those that have invited her, and the real names that she may know. None while she sits an exam, since a name
// can carry a message.
[[nodiscard]] std::vector<Team> own_teams(App& app, const Viewer& viewer);
// Whether she is a student of a class that allows it, and in no team that was formed there.
[[nodiscard]] bool may_form_team(App& app, const Viewer& viewer, const ClassId& class_id);
// The other students of her class, if it allows teams.
[[nodiscard]] std::vector<User> possible_team_mates(App& app, const Viewer& viewer, const ClassId& class_id);

// She is its first member.
Team form_team(App& app, const Viewer& viewer, std::string_view class_id, const std::string& name);
void invite_to_team(App& app, const Viewer& viewer, std::string_view id, std::string_view classmate);
void withdraw_invitation(App& app, const Viewer& viewer, std::string_view id, std::string_view classmate);
void accept_invitation(App& app, const Viewer& viewer, std::string_view id);
// Also declines an invitation. The last member takes the team with her.
void leave_team(App& app, const Viewer& viewer, std::string_view id);

}  // namespace gavel::service
