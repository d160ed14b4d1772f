// Classes and who is in them. Each change is published as store::topic::users.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/model/permissions.hpp"
#include "judge/service/app.hpp"
#include "judge/store/classes.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

using store::Class;

// The viewer's own, or all for an admin. Only those who manage a class get its code.
[[nodiscard]] std::vector<Class> list_classes(App& app, const Viewer& viewer);
// One of those, in which the viewer may do that. Any other is refused like a missing one.
[[nodiscard]] Class find_class(App& app, const Viewer& viewer, std::string_view id, std::optional<Action> action = {});
// For its staff. Teachers come first.
[[nodiscard]] std::vector<User> list_members(App& app, const Viewer& viewer, std::string_view id);

// One that the viewer teaches, archived or not.
class OwnClass : public Class {
    explicit OwnClass(Class checked) : Class{std::move(checked)} {}
    friend OwnClass own_class(App& app, const Viewer& viewer, std::string_view id);
};

// One of those that is not archived, so that the viewer may change its members and homework.
class TaughtClass : public OwnClass {
    explicit TaughtClass(OwnClass checked) : OwnClass{std::move(checked)} {}
    friend TaughtClass taught_class(App& app, const Viewer& viewer, std::string_view id);
};

[[nodiscard]] OwnClass own_class(App& app, const Viewer& viewer, std::string_view id);
[[nodiscard]] TaughtClass taught_class(App& app, const Viewer& viewer, std::string_view id);

[[nodiscard]] Refused archived_class(const ClassId& id);

// Its maker then teaches it.
Class create_class(App& app, const Teacher& viewer, std::string_view id);
// Whether she would be a teacher no more without this class.
[[nodiscard]] bool teaches_only(const Viewer& viewer, const ClassId& id);
// Refused while it has homework or contests, and for a teacher's only class.
void delete_class(App& app, const Viewer& viewer, const OwnClass& checked);

// Adds the users in a typed list, or changes their role. A teacher can name only those who are in one of her classes
// already: a student's teacher can set their password.
void add_members(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view names,
                 std::string_view role);
// Their work and their places on finished boards stay.
void remove_member(App& app, const Viewer& viewer, const TaughtClass& checked, std::string_view name);

// Replaces the code, or leaves the class without one.
Class set_joining(App& app, const Viewer& viewer, const TaughtClass& checked, bool open);
// As a student. A member keeps their role.
ClassId join_class(App& app, const Viewer& viewer, std::string_view code);

}  // namespace gavel::service
