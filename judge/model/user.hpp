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

struct Viewer {
    std::optional<User> user;  // Empty for a visitor, and for the command line.
    bool admin = false;        // False also for an admin who previews as a student.
    Time now;

    [[nodiscard]] bool is(UserId id) const { return user && user->id == id; }
};

[[nodiscard]] inline Viewer viewer_for(const std::optional<User>& user, Time now) {
    return {.user = user, .admin = user && user->admin, .now = now};
}

}  // namespace gavel
