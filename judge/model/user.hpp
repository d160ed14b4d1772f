// Accounts, and whoever is making a request.
#pragma once

#include <optional>
#include <string>

#include "judge/model/ids.hpp"
#include "judge/model/time.hpp"

namespace gavel {

struct User {
    UserId id{};
    std::string name;  // For logging in; unique without regard to letter case.
    std::string display_name;
    std::string class_name;
    bool admin = false;
    bool disabled = false;
};

struct ApiToken {
    TokenId id{};
    std::string label;
    Time created_at;
};

enum class Role { visitor, student, admin };

[[nodiscard]] inline Role role_of(const User& user) {
    return user.admin ? Role::admin : Role::student;
}

struct Viewer {
    std::optional<User> user;   // Empty for a visitor, and for the command line.
    Role role = Role::visitor;  // A student's for an admin who previews the site.
    Time now;

    [[nodiscard]] bool is(UserId id) const { return user && user->id == id; }
};

[[nodiscard]] inline Viewer viewer_for(const std::optional<User>& user, Time now) {
    return {.user = user, .role = user ? role_of(*user) : Role::visitor, .now = now};
}

// The command line and the judge's own work, from which nothing is hidden.
[[nodiscard]] inline Viewer the_judge(Time now = current_time()) {
    return {.role = Role::admin, .now = now};
}

}  // namespace gavel
