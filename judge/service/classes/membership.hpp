// What the use cases that change who is in a class share, inside their own transactions.
#pragma once

#include <set>
#include <string_view>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

void check_class_name(std::string_view name);

// The class is created if it is new, and an admin joins it as a teacher. Returns its id as it is spelled.
ClassId add_to_class(App& app, const User& user, const std::string& name, Time now);
// As the site's roster does: the user also leaves the class that it gave before. An empty name is no class.
void move_to_class(App& app, const User& user, const std::string& name, Time now);

// After `by` has put an existing account into a class: its teachers may delete the account with it, if `by` could have
// deleted it already. `user` is as before.
void extend_right_to_delete(App& app, const Viewer& by, const User& user, const ClassId& id);

[[nodiscard]] std::set<ClassId> classes_of(const User& user);

// Brings the entrants of these classes' homework and unfinished contests up to date. Finished ones are history.
void update_entrants(App& app, const std::set<ClassId>& classes, Time now);

}  // namespace gavel::service
