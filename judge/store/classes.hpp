// Classes and their members. Each change is published as topic::users.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct Class {
    ClassId id;
    std::optional<std::string> code;  // With which a student joins; empty while joining is closed.
    int students = 0;
    int drop_lowest = 0;           // How many of each student's grades the average leaves out.
    std::optional<Time> archived;  // Since when.
};

[[nodiscard]] std::vector<Class> all_classes(Database& db);
// In any letter case, unless one is spelled exactly so.
[[nodiscard]] std::optional<Class> find_class(Database& db, std::string_view id);
[[nodiscard]] std::optional<Class> find_class_by_code(Database& db, std::string_view code);
// Creates it, or changes its settings.
void save_class(Database& db, const Class& saved, Time now);
void delete_class(Database& db, const ClassId& id);

// The one from the site's roster comes first.
[[nodiscard]] std::vector<Membership> memberships_of(Database& db, UserId user);
// Adds the member, or sets their role.
void set_member(Database& db, const ClassId& id, UserId user, Role role);
// Returns whether there was one.
bool remove_member(Database& db, const ClassId& id, UserId user);
// Marks one of the user's classes, or none, as given by the site's roster. A student leaves the one that was,
// unless it is archived.
void set_home_class(Database& db, UserId user, const ClassId& id);

}  // namespace gavel::store
