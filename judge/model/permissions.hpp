// Who may do what. Pages and services ask here, and never look at a role themselves.
#pragma once

#include <boost/describe/enum.hpp>

#include <span>

#include "judge/model/user.hpp"

namespace gavel {

BOOST_DEFINE_ENUM_CLASS(Action,
                        administer,        // Open the admin's pages.
                        see_all_problems,  // Hidden ones too.
                        see_all_work,      // Every submission with its source and verdict, true boards, and grades.
                        see_practice,      // What its students send outside any homework or contest.
                        see_hidden_tests,  // With whatever was made from them, and explanations at any time.
                        see_faults,        // Why the judge itself failed.
                        run_contests,      // Set up and change contests and homework, with their grades.
                        answer,            // Answer questions, announce, and comment on code.
                        manage_class,      // Its members, their roles and its students' passwords.
                        compete,           // Enter a contest without being named in it.
                        exceed_rate_limits)

[[nodiscard]] bool may(Role role, Action action);

// About something that belongs to these classes, in each of which the viewer needs the right. Without classes it
// belongs to the whole site, where only admins have more rights than students.
[[nodiscard]] bool may(const Viewer& viewer, Action action, std::span<const ClassId> classes = {});

[[nodiscard]] inline bool may(const Viewer& viewer, Action action, const ClassId& class_id) {
    return may(viewer, action, std::span{&class_id, 1});
}

// In at least one class.
[[nodiscard]] inline bool may_somewhere(const Viewer& viewer, Action action) {
    return may(viewer.role, action);
}

// On the whole site, by the account's own role, which a preview does not change.
[[nodiscard]] inline bool may(const User& user, Action action) {
    return may(user.admin ? Role::admin : Role::student, action);
}

// Set its password or its name. A teacher may do so for her students, but for nobody who has ever been staff.
[[nodiscard]] bool may_manage(const Viewer& viewer, const User& account);

}  // namespace gavel
