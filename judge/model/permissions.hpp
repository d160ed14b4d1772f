// Who may do what. Pages and services ask here, and never look at a role themselves.
#pragma once

#include <boost/describe/enum.hpp>

#include "judge/model/user.hpp"

namespace gavel {

BOOST_DEFINE_ENUM_CLASS(Action,
                        administer,        // Open the admin's pages.
                        see_all_problems,  // Hidden ones too.
                        see_all_work,      // Every submission, with its source and verdict.
                        see_hidden_tests,  // With whatever was made from them, and explanations at any time.
                        see_faults,        // Why the judge itself failed.
                        run_contests,      // See every contest and its true board, and answer questions.
                        compete,           // Enter a contest without being named in it.
                        exceed_rate_limits)

[[nodiscard]] bool may(Role role, Action action);

[[nodiscard]] inline bool may(const Viewer& viewer, Action action) {
    return may(viewer.role, action);
}

// By the account's own role, which a preview does not change.
[[nodiscard]] inline bool may(const User& user, Action action) {
    return may(role_of(user), action);
}

}  // namespace gavel
