// Bringing into a class people who are in none of its teacher's classes. An account's owner decides for herself.
#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include "judge/service/accounts/roster.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/store/invitations.hpp"

namespace gavel::service {

using store::Invitation;

inline constexpr std::chrono::days invitation_lifetime{30};

// A new account that assists in the class from the start. An empty display name is the user name.
Slip create_assistant(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view name,
                      std::string_view display_name);

// Nothing about the account changes, or is shown to the teacher, until its owner accepts.
void invite(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view name, Role role);
void withdraw_invitation(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view name);

// For the class's teachers.
[[nodiscard]] std::vector<Invitation> invitations_to(App& app, const Viewer& viewer, std::string_view class_id);
[[nodiscard]] std::vector<Invitation> own_invitations(App& app, const Viewer& viewer);

// `role` is the one that she was shown, so that she accepts no other.
void accept_invitation(App& app, const Viewer& viewer, const ClassId& class_id, Role role);
void decline_invitation(App& app, const Viewer& viewer, const ClassId& class_id);

}  // namespace gavel::service
