// Accounts, and whoever is making a request.
#pragma once

#include <boost/describe/enum.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/model/time.hpp"

namespace gavel {

// Each has the rights of those before it. Assistants and teachers have theirs only in their own classes.
BOOST_DEFINE_ENUM_CLASS(Role, visitor, student, assistant, teacher, admin)

using ClassId = std::string;  // The name that people call it by.

struct Membership {
    ClassId id;
    Role role = Role::student;
};

// How the school's other systems know a person. Each is empty unless a roster or an admin gave it.
struct SchoolRecord {
    std::string email;
    std::string student_number;  // Canvas's "SIS User ID", Moodle's "ID number".
    std::string platform_id;     // Canvas's "ID".

    friend bool operator==(const SchoolRecord&, const SchoolRecord&) = default;
};

struct User {
    UserId id{};
    std::string name;  // For logging in; unique without regard to letter case.
    std::string display_name;
    std::vector<Membership> classes;  // The one from the site's roster comes first.
    bool admin = false;
    bool disabled = false;
    bool registered = false;              // By a visitor, so nobody vouches for who it is.
    bool was_staff = false;               // Now or ever: an admin, a teacher or an assistant.
    std::optional<UserId> password_from;  // The teacher who set the password, and so knows it.
    Time created_at;
    SchoolRecord school;

    // The one to show beside the name.
    [[nodiscard]] ClassId class_name() const { return classes.empty() ? "" : classes.front().id; }
    [[nodiscard]] std::optional<Role> role_in(std::string_view class_id) const {
        const auto found = std::ranges::find(classes, class_id, &Membership::id);
        return found == classes.end() ? std::nullopt : std::optional{found->role};
    }
};

struct ApiToken {
    TokenId id{};
    std::string label;
    Time created_at;
};

// The highest that the account has anywhere.
[[nodiscard]] inline Role role_of(const User& user) {
    Role role = user.admin ? Role::admin : Role::student;
    for (const auto& membership : user.classes) {
        role = std::max(role, membership.role);
    }
    return role;
}

struct Viewer {
    std::optional<User> user;   // Empty for a visitor, and for the command line.
    Role role = Role::visitor;  // The highest that they act in: a student's while they preview the site.
    Time now;

    [[nodiscard]] bool is(UserId id) const { return user && user->id == id; }
};

[[nodiscard]] inline Viewer viewer_for(const std::optional<User>& user, Time now) {
    return {.user = user, .role = user ? role_of(*user) : Role::visitor, .now = now};
}

// Viewers who have passed a check, so a use case that takes one cannot be reached without it. A Teacher teaches some
// class, or is an admin.
class Teacher : public Viewer {
    explicit Teacher(const Viewer& checked) : Viewer{checked} {}
    friend Teacher as_teacher(const Viewer& viewer);
};

class Admin : public Teacher {
    explicit Admin(const Teacher& checked) : Teacher{checked} {}
    friend Admin as_admin(const Viewer& viewer);
};

// Both throw Refused for anyone else.
[[nodiscard]] Teacher as_teacher(const Viewer& viewer);
[[nodiscard]] Admin as_admin(const Viewer& viewer);

// The command line and the judge's own work, from which nothing is hidden.
[[nodiscard]] inline Admin the_judge(Time now = current_time()) {
    return as_admin({.role = Role::admin, .now = now});
}

}  // namespace gavel
