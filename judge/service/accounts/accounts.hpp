// Creating and changing accounts. Whatever hashes a password takes a fifth of a second and may wait for its turn.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct NewUser {
    std::string name;
    std::string display_name;  // Empty: the name.
    std::string class_name;    // Created if it is new.
    std::string password;
    bool admin = false;
    std::string email;
};

void check_user_name(std::string_view name);
void check_display_name(std::string_view name);
void check_password(std::string_view password);
// All of those, and that the name and the address are free.
void check_new_user(App& app, const NewUser& user);
// Drops what a user name may not hold, so it may be empty.
[[nodiscard]] std::string user_name_from(std::string_view text);

[[nodiscard]] bool registration_open(App& app);
// By a visitor, who becomes a student without a class or an address, whatever `user` says.
User register_user(App& app, NewUser user, std::string_view address, Time now);
void check_own_password(App& app, const Viewer& viewer, std::string_view password);
// Ends all of the user's tokens and sessions, the present one too.
void change_own_password(App& app, const Viewer& viewer, std::string_view old_password, std::string_view new_password);

// Whether names, boards and submissions are kept from visitors who have not logged in.
[[nodiscard]] bool hides_from_visitors(App& app);

// Anyone for an admin, and her students for a teacher. Any other account is refused like a missing one.
class ManagedUser : public User {
    explicit ManagedUser(User checked) : User{std::move(checked)} {}
    friend ManagedUser managed_user(App& app, const Viewer& viewer, std::string_view name);
};

[[nodiscard]] ManagedUser managed_user(App& app, const Viewer& viewer, std::string_view name);
void reset_password(App& app, const Viewer& viewer, const ManagedUser& user, std::string_view password);

// The rest is for admins.
[[nodiscard]] std::vector<User> list_users(App& app);
[[nodiscard]] User find_user(App& app, std::string_view name);
User add_user(App& app, const Admin& admin, const NewUser& user);

// What is not set stays.
struct UserChanges {
    std::optional<std::string> name;
    std::optional<std::string> display_name;
    std::optional<bool> admin;
    std::optional<bool> disabled;
    std::optional<std::string> email;
    std::optional<std::string> student_number;
    std::optional<std::string> platform_id;
};

// Neither leaves the site without an admin who can log in.
User edit_user(App& app, const Admin& admin, std::string_view name, const UserChanges& changes);
// An account that has submissions, its teams' included, is refused unless they are to go too.
void delete_user(App& app, const Admin& admin, std::string_view name, bool with_submissions);

void set_registration_open(App& app, const Admin& admin, bool open);
void set_hides_from_visitors(App& app, const Admin& admin, bool hides);

// Creates an admin with a random password when there is no admin yet.
[[nodiscard]] std::optional<NewUser> create_first_admin(App& app, Time now);

}  // namespace gavel::service
