#include "judge/service/accounts/accounts.hpp"

#include <algorithm>
#include <cctype>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/issued_passwords.hpp"
#include "judge/service/accounts/school_records.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/membership.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/options.hpp"
#include "judge/store/users.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t longest_user_name = 64;
constexpr std::size_t longest_display_name = 100;
constexpr std::size_t shortest_password = 6;
constexpr std::size_t longest_password = 1024;

bool starts_user_name(unsigned char c) {
    return std::isalnum(c) != 0;
}

bool fits_user_name(unsigned char c) {
    return starts_user_name(c) || std::string_view{"._-@"}.find(static_cast<char>(c)) != std::string_view::npos;
}

// `by` is null for a visitor who registers.
User create_user(App& app, const NewUser& wanted, const Viewer* by, Time now) {
    check_new_user(app, wanted);
    const std::string hash = hash_password(app, wanted.password);

    store::Transaction transaction{app.db()};
    // The name may have gone while the password was hashed.
    check_new_user(app, wanted);
    User user{.name = wanted.name,
              .display_name = wanted.display_name.empty() ? wanted.name : wanted.display_name,
              .admin = wanted.admin,
              .registered = by == nullptr && !wanted.admin,
              .created_at = now,
              .school = SchoolRecord{.email = wanted.email}};
    user.id = store::insert_user(app.db(), user, hash, now);
    if (!wanted.class_name.empty()) {
        move_to_class(app, user, wanted.class_name, now);
        user = store::find_user(app.db(), user.name).value();
        update_entrants(app, {user.class_name()}, now);
    }
    if (by != nullptr) {
        store::record_action(app.db(), *by, fmt::format("user add {}{}", user.name, user.admin ? " --admin" : ""));
    }
    transaction.commit();
    return user;
}

void require_another_admin(App& app, const User& user) {
    if (user.admin && !user.disabled && !store::has_other_admin(app.db(), user.id)) {
        throw Refused{refuse(Refusal::Kind::conflict, "{0} is the last admin. Make another one first.", user.name)};
    }
}

void set_site_option(App& app, const Viewer& admin, std::string_view name, std::string_view value,
                     std::string_view action) {
    as_admin_action(app, admin, action, [&] {
        store::set_option(app.db(), name, value);
        store::note_change(app.db(), store::topic::users);
    });
}

// `by` is null when users change their own.
void replace_password(App& app, const User& user, std::string_view password, const Viewer* by) {
    require_password_use(app, user);
    check_password(password);
    const std::string hash = hash_password(app, password);
    store::Transaction transaction{app.db()};
    store::set_password_hash(app.db(), user.id, hash, by != nullptr ? password_issuer(*by, user) : std::nullopt);
    if (by != nullptr) {
        // The account may have been promoted while the password was hashed.
        std::ignore = managed_user(app, *by, user.name);
        store::record_action(app.db(), *by, "user passwd " + user.name);
    }
    transaction.commit();
}

}  // namespace

std::string user_name_from(std::string_view text) {
    std::string name;
    std::copy_if(std::ranges::find_if(text, starts_user_name), text.end(), std::back_inserter(name), fits_user_name);
    return name.substr(0, longest_user_name);
}

void check_user_name(std::string_view name) {
    if (name.empty() || user_name_from(name) != name) {
        throw bad_input(
            "A user name starts with a letter from A to Z or a digit, may also hold . _ - @, and has at "
            "most {0} characters.",
            longest_user_name);
    }
}

void check_display_name(std::string_view name) {
    if (!is_plain_line(name, longest_display_name)) {
        throw bad_input("A name is one line of at most {0} characters.", longest_display_name);
    }
}

void check_password(std::string_view password) {
    if (password.size() < shortest_password || password.size() > longest_password) {
        throw bad_input("A password has from {0} to {1} characters.", shortest_password, longest_password);
    }
}

void check_new_user(App& app, const NewUser& user) {
    check_user_name(user.name);
    check_display_name(user.display_name);
    check_class_name(user.class_name);
    check_password(user.password);
    if (store::find_user(app.db(), user.name) || store::is_team_id_used(app.db(), user.name)) {
        throw Refused{refuse(Refusal::Kind::conflict, "The name {0} is taken.", user.name)};
    }
    check_school_record(app, {.school = SchoolRecord{.email = user.email}});
}

bool registration_open(App& app) {
    if (!app.settings.sign_in.student_passwords) {
        return false;
    }
    // A site behind a proxy is usually on the internet, where an admin must choose to let strangers in.
    const auto choice = store::option(app.db(), "registration");
    return choice ? *choice != "closed" : app.settings.trusted_proxies.empty();
}

User register_user(App& app, NewUser user, std::string_view address, Time now) {
    if (!registration_open(app)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "Registration is closed. Ask your coach for an account.")};
    }
    app.rate_limit.take(fmt::format("register {}", address), app.settings.limits.registrations_per_minute, now);
    user.admin = false;
    // A class admits to contests, so it takes the coach or the class's code.
    user.class_name.clear();
    // Whoever signs in with an address gets its account, so nobody names her own.
    user.email.clear();
    return create_user(app, user, nullptr, now);
}

void check_own_password(App& app, const Viewer& viewer, std::string_view password) {
    if (!viewer.user) {
        throw Refused{refuse(Refusal::Kind::unauthenticated, "Log in first.")};
    }
    require_password_use(app, *viewer.user);
    try {
        std::ignore = authenticate(app, viewer.user->name, password, "own session", viewer.now);
    } catch (const Refused& error) {
        throw error.refusal.kind == Refusal::Kind::too_often ? error : bad_input("The current password is wrong.");
    }
}

void change_own_password(App& app, const Viewer& viewer, std::string_view old_password, std::string_view new_password) {
    check_own_password(app, viewer, old_password);
    replace_password(app, viewer.user.value(), new_password, nullptr);
}

bool hides_from_visitors(App& app) {
    return store::option(app.db(), "privacy") == "on";
}

ManagedUser managed_user(App& app, const Viewer& viewer, std::string_view name) {
    if (may(viewer, Action::administer)) {
        return ManagedUser{find_user(app, name)};
    }
    auto user = store::find_user(app.db(), name);
    if (!user || !may_manage(viewer, *user)) {
        throw Refused{refuse(Refusal::Kind::not_found, "{0} is not one of your students.", name)};
    }
    return ManagedUser{std::move(*user)};
}

std::vector<User> list_users(App& app) {
    return store::all_users(app.db());
}

User find_user(App& app, std::string_view name) {
    if (auto user = store::find_user(app.db(), name)) {
        return std::move(*user);
    }
    throw Refused{refuse(Refusal::Kind::not_found, "There is no user {0}.", name)};
}

User add_user(App& app, const Admin& admin, const NewUser& user) {
    return create_user(app, user, &admin, admin.now);
}

void reset_password(App& app, const Viewer& viewer, const ManagedUser& user, std::string_view password) {
    replace_password(app, user, password, &viewer);
}

User edit_user(App& app, const Admin& admin, std::string_view name, const UserChanges& changes) {
    const auto verb = !changes.disabled ? "edit" : *changes.disabled ? "disable" : "enable";
    const auto rights = !changes.admin ? "" : *changes.admin ? " --admin" : " --no-admin";
    return as_admin_action(app, admin, fmt::format("user {} {}{}", verb, name, rights), [&] {
        const User before = find_user(app, name);
        User user = before;
        user.name = changes.name.value_or(user.name);
        user.display_name = changes.display_name == "" ? user.name : changes.display_name.value_or(user.display_name);
        user.admin = changes.admin.value_or(user.admin);
        user.disabled = changes.disabled.value_or(user.disabled);
        user.school.email = changes.email.value_or(user.school.email);
        user.school.student_number = changes.student_number.value_or(user.school.student_number);
        user.school.platform_id = changes.platform_id.value_or(user.school.platform_id);
        check_user_name(user.name);
        check_display_name(user.display_name);
        check_school_record(app, user);
        if (const auto namesake = store::find_user(app.db(), user.name);
            (namesake && namesake->id != user.id) || store::is_team_id_used(app.db(), user.name)) {
            throw Refused{refuse(Refusal::Kind::conflict, "The name {0} is taken.", user.name)};
        }
        if (user.disabled && admin.is(user.id)) {
            throw bad_input("You cannot disable your own account.");
        }
        if (!user.admin || user.disabled) {
            require_another_admin(app, before);
        }
        if (user.admin && !before.admin) {
            check_promotion(app, user, Role::admin);
        }
        // On enabling too: earlier releases kept those of a disabled account.
        if (user.disabled != before.disabled) {
            store::end_sessions_and_tokens(app.db(), user.id);
        }
        store::update_user(app.db(), user);
        update_entrants(app, classes_of(user), admin.now);
        return user;
    });
}

void delete_user(App& app, const Admin& admin, std::string_view name, bool with_submissions) {
    as_admin_action(app, admin, fmt::format("user delete {}", name), [&] {
        const User user = find_user(app, name);
        require_another_admin(app, user);
        const int count = store::count_submissions_by(app.db(), user.id);
        if (count > 0 && !with_submissions) {
            throw Refused{refuse(Refusal::Kind::conflict,
                                 "{0} has submissions ({1}), which boards and grades would lose. Disable the account "
                                 "to keep them, or delete it with them.",
                                 user.name, count)};
        }
        if (store::count_shared_with(app.db(), user.id) > 0 && !with_submissions) {
            throw Refused{refuse(Refusal::Kind::conflict,
                                 "{0} has played for a team, whose boards would lose her. Disable the account, or "
                                 "delete it with its submissions.",
                                 user.name)};
        }
        store::delete_user(app.db(), user.id);
    });
}

void set_registration_open(App& app, const Admin& admin, bool open) {
    if (open && !app.settings.sign_in.student_passwords) {
        throw bad_input("Students have no passwords here. They log in with their school accounts.");
    }
    set_site_option(app, admin, "registration", open ? "open" : "closed",
                    open ? "user registration open" : "user registration close");
}

void set_hides_from_visitors(App& app, const Admin& admin, bool hides) {
    set_site_option(app, admin, "privacy", hides ? "on" : "off", hides ? "user privacy on" : "user privacy off");
}

std::optional<NewUser> create_first_admin(App& app, Time now) {
    if (store::has_admin(app.db())) {
        return std::nullopt;
    }
    NewUser admin{.name = "admin", .password = random_password(), .admin = true};
    for (int suffix = 2; store::find_user(app.db(), admin.name); ++suffix) {
        admin.name = fmt::format("admin{}", suffix);
    }
    create_user(app, admin, nullptr, now);
    return admin;
}

}  // namespace gavel::service
