#include "judge/service/accounts/accounts.hpp"

#include <algorithm>
#include <cctype>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/issued_passwords.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/membership.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/options.hpp"
#include "judge/store/users.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t longest_user_name = 64;
constexpr std::size_t longest_display_name = 100;
constexpr std::size_t shortest_password = 6;
constexpr std::size_t longest_password = 1024;

OrRefusal<> check_new_user(App& app, const NewUser& user) {
    for (const auto& check : {check_user_name(user.name), check_display_name(user.display_name),
                              check_class_name(user.class_name), check_password(user.password)}) {
        if (!check) {
            return check;
        }
    }
    if (store::find_user(app.db(), user.name)) {
        return refuse(Refusal::Kind::conflict, "The name {0} is taken.", user.name);
    }
    return {};
}

// `by` is null for a visitor who registers.
OrRefusal<User> create_user(App& app, const NewUser& wanted, const Viewer* by, Time now) {
    if (const auto check = check_new_user(app, wanted); !check) {
        return check.error();
    }
    const std::string hash = hash_password(app, wanted.password);

    store::Transaction transaction{app.db()};
    // The name may have gone while the password was hashed.
    if (const auto check = check_new_user(app, wanted); !check) {
        return check.error();
    }
    User user{.name = wanted.name,
              .display_name = wanted.display_name.empty() ? wanted.name : wanted.display_name,
              .admin = wanted.admin,
              .registered = by == nullptr && !wanted.admin,
              .created_at = now};
    user.id = store::insert_user(app.db(), user, hash, now);
    if (!wanted.class_name.empty()) {
        move_to_class(app, user, wanted.class_name);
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
    }).value();
}

// `by` is null when users change their own.
OrRefusal<> replace_password(App& app, const User& user, std::string_view password, const Viewer* by) {
    if (auto check = check_password(password); !check) {
        return check;
    }
    const std::string hash = hash_password(app, password);
    store::Transaction transaction{app.db()};
    store::set_password_hash(app.db(), user.id, hash, by != nullptr ? password_issuer(*by, user) : std::nullopt);
    if (by != nullptr) {
        // The account may have been promoted while the password was hashed.
        if (const auto still = managed_user(app, *by, user.name); !still) {
            return still.error();
        }
        store::record_action(app.db(), *by, "user passwd " + user.name);
    }
    transaction.commit();
    return {};
}

}  // namespace

OrRefusal<> check_user_name(std::string_view name) {
    const auto allowed = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view{"._-@"}.find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (name.empty() || name.size() > longest_user_name || !std::ranges::all_of(name, allowed) ||
        std::isalnum(static_cast<unsigned char>(name.front())) == 0) {
        return refuse(Refusal::Kind::invalid,
                      "A user name starts with a letter from A to Z or a digit, may also hold . _ - @, and has at "
                      "most {0} characters.",
                      longest_user_name);
    }
    return {};
}

OrRefusal<> check_display_name(std::string_view name) {
    if (!is_plain_line(name, longest_display_name)) {
        return refuse(Refusal::Kind::invalid, "A name is one line of at most {0} characters.", longest_display_name);
    }
    return {};
}

OrRefusal<> check_password(std::string_view password) {
    if (password.size() < shortest_password || password.size() > longest_password) {
        return refuse(Refusal::Kind::invalid, "A password has from {0} to {1} characters.", shortest_password,
                      longest_password);
    }
    return {};
}

bool registration_open(App& app) {
    return store::option(app.db(), "registration") != "closed";
}

OrRefusal<User> register_user(App& app, NewUser user, std::string_view address, Time now) {
    if (!registration_open(app)) {
        return refuse(Refusal::Kind::forbidden, "Registration is closed. Ask your coach for an account.");
    }
    if (const auto turn =
            app.rate_limit.take(fmt::format("register {}", address), app.settings.limits.registrations_per_minute, now);
        !turn) {
        return turn.error();
    }
    user.admin = false;
    // A class admits to contests, so it takes the coach or the class's code.
    user.class_name.clear();
    return create_user(app, user, nullptr, now);
}

OrRefusal<> change_own_password(App& app, const Viewer& viewer, std::string_view old_password,
                                std::string_view new_password) {
    if (!viewer.user) {
        return refuse(Refusal::Kind::unauthenticated, "Log in first.");
    }
    if (const auto user = authenticate(app, viewer.user->name, old_password, "own session", viewer.now); !user) {
        return user.error().kind == Refusal::Kind::too_often
                   ? user.error()
                   : refuse(Refusal::Kind::invalid, "The current password is wrong.");
    }
    return replace_password(app, *viewer.user, new_password, nullptr);
}

bool hides_from_visitors(App& app) {
    return store::option(app.db(), "privacy") == "on";
}

OrRefusal<User> managed_user(App& app, const Viewer& viewer, std::string_view name) {
    auto user = find_user(app, name);
    if (!may(viewer, Action::administer) && !(user && may_manage(viewer, *user))) {
        return refuse(Refusal::Kind::not_found, "{0} is not one of your students.", name);
    }
    return user;
}

std::vector<User> list_users(App& app) {
    return store::all_users(app.db());
}

OrRefusal<User> find_user(App& app, std::string_view name) {
    if (auto user = store::find_user(app.db(), name)) {
        return std::move(*user);
    }
    return refuse(Refusal::Kind::not_found, "There is no user {0}.", name);
}

OrRefusal<User> add_user(App& app, const Admin& admin, const NewUser& user) {
    return create_user(app, user, &admin, admin.now);
}

OrRefusal<> reset_password(App& app, const Viewer& viewer, std::string_view name, std::string_view password) {
    const auto user = managed_user(app, viewer, name);
    return user ? replace_password(app, *user, password, &viewer) : user.error();
}

OrRefusal<User> edit_user(App& app, const Admin& admin, std::string_view name, const UserChanges& changes) {
    const auto verb = !changes.disabled ? "edit" : *changes.disabled ? "disable" : "enable";
    const auto rights = !changes.admin ? "" : *changes.admin ? " --admin" : " --no-admin";
    return as_admin_action(app, admin, fmt::format("user {} {}{}", verb, name, rights), [&] {
        const User before = find_user(app, name).value();
        User user = before;
        user.name = changes.name.value_or(user.name);
        user.display_name = changes.display_name == "" ? user.name : changes.display_name.value_or(user.display_name);
        user.admin = changes.admin.value_or(user.admin);
        user.disabled = changes.disabled.value_or(user.disabled);
        check_user_name(user.name).value();
        check_display_name(user.display_name).value();
        if (const auto namesake = find_user(app, user.name); namesake && namesake->id != user.id) {
            throw Refused{refuse(Refusal::Kind::conflict, "The name {0} is taken.", user.name)};
        }
        if (user.disabled && admin.is(user.id)) {
            throw bad_input("You cannot disable your own account.");
        }
        if (!user.admin || user.disabled) {
            require_another_admin(app, before);
        }
        if (user.admin && !before.admin) {
            check_promotion(app, user, Role::admin).value();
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

OrRefusal<> delete_user(App& app, const Admin& admin, std::string_view name, bool with_submissions) {
    return as_admin_action(app, admin, fmt::format("user delete {}", name), [&] {
        const User user = find_user(app, name).value();
        require_another_admin(app, user);
        if (const int count = store::count_submissions_by(app.db(), user.id); count > 0 && !with_submissions) {
            throw Refused{refuse(Refusal::Kind::conflict,
                                 "{0} has submissions ({1}), which boards and grades would lose. Disable the account "
                                 "to keep them, or delete it with them.",
                                 user.name, count)};
        }
        store::delete_user(app.db(), user.id);
    });
}

void set_registration_open(App& app, const Admin& admin, bool open) {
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
    create_user(app, admin, nullptr, now).value();
    return admin;
}

}  // namespace gavel::service
