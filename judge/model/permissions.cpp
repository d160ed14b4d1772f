#include "judge/model/permissions.hpp"

namespace gavel {

bool may(Role role, Action action) {
    switch (action) {
        case Action::compete:
            return role == Role::student;
        case Action::see_all_work:
        case Action::answer:
            return role >= Role::assistant;
        case Action::see_practice:
        case Action::run_contests:
        case Action::manage_class:
            return role >= Role::teacher;
        default:
            return role == Role::admin;
    }
}

bool may(const Viewer& viewer, Action action, std::span<const ClassId> classes) {
    Role role = viewer.role;
    if (role != Role::admin && viewer.user) {
        role = classes.empty() ? Role::student : role;
        for (const auto& id : classes) {
            role = std::min(role, viewer.user->role_in(id).value_or(Role::student));
        }
    }
    return may(role, action);
}

bool may_manage(const Viewer& viewer, const User& account) {
    const auto is_hers = [&](const Membership& in) { return may(viewer, Action::manage_class, in.id); };
    return may(viewer, Action::administer) ||
           (role_of(account) == Role::student && !account.was_staff && std::ranges::any_of(account.classes, is_hers));
}

}  // namespace gavel
