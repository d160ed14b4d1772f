// What the use cases that change who is in a class share, inside their own transactions.
#pragma once

#include <set>
#include <string_view>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

void check_class_name(std::string_view name);

// As the site's roster does: the user leaves the class that it gave before, and joins this one, which is created if
// it is new. An admin joins as a teacher. An empty name is no class.
void move_to_class(App& app, const User& user, const std::string& name, Time now);

[[nodiscard]] std::set<ClassId> classes_of(const User& user);

// Brings the entrants of these classes' homework and unfinished contests up to date. Finished ones are history.
void update_entrants(App& app, const std::set<ClassId>& classes, Time now);

}  // namespace gavel::service
