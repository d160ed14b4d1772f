// Places in classes that wait to be accepted. Each change is published as topic::users.
#pragma once

#include <string>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct Invitation {
    ClassId class_id;
    std::string user_name;
    Role role = Role::student;
};

// Both leave out those that have expired, and those to an archived class.
[[nodiscard]] std::vector<Invitation> invitations_for(Database& db, UserId user, Time now);
[[nodiscard]] std::vector<Invitation> invitations_to(Database& db, const ClassId& id, Time now);

// Replaces the user's earlier one to that class.
void save_invitation(Database& db, const ClassId& id, UserId user, Role role, Time expires_at);
// Unless it is for a higher role than `up_to`. Returns whether there was one.
bool delete_invitation(Database& db, const ClassId& id, UserId user, Role up_to = Role::teacher);

}  // namespace gavel::store
