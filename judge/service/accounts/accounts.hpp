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
    std::string class_name;
    std::string password;
    bool admin = false;
};

[[nodiscard]] OrRefusal<> check_user_name(std::string_view name);
[[nodiscard]] OrRefusal<> check_display_name(std::string_view name);
[[nodiscard]] OrRefusal<> check_password(std::string_view password);

[[nodiscard]] bool registration_open(App& app);
// By a visitor, who becomes a student whatever `user.admin` says.
[[nodiscard]] OrRefusal<User> register_user(App& app, NewUser user, std::string_view address, Time now);
// Ends all of the user's sessions, the present one too.
[[nodiscard]] OrRefusal<> change_own_password(App& app, const Viewer& viewer, std::string_view old_password,
                                              std::string_view new_password);

// The rest is for admins; the caller has checked that.
[[nodiscard]] std::vector<User> list_users(App& app);
[[nodiscard]] OrRefusal<User> find_user(App& app, std::string_view name);
[[nodiscard]] OrRefusal<User> add_user(App& app, const Viewer& admin, const NewUser& user);
[[nodiscard]] OrRefusal<> reset_password(App& app, const Viewer& admin, std::string_view name,
                                         std::string_view password);
[[nodiscard]] OrRefusal<> set_disabled(App& app, const Viewer& admin, std::string_view name, bool disabled);
void set_registration_open(App& app, const Viewer& admin, bool open);

// Creates an admin with a random password when there is no admin yet.
[[nodiscard]] std::optional<NewUser> create_first_admin(App& app, Time now);

}  // namespace gavel::service
