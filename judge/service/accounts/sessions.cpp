#include "judge/service/accounts/sessions.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <set>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/store/users.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t most_tokens = 100;

// The digest covers the stored hash, so it is void once the password changes.
bool client_password_matches(App& app, const std::string& stored, std::string_view password) {
    static const std::string pepper = random_token();
    return *app.checked_passwords.get(hash_of(fmt::format("{} {} {}", pepper, stored, password)), {},
                                      [&] { return std::make_shared<bool>(password_matches(app, stored, password)); });
}

// User names are public, on every scoreboard, so an unknown one need not take as long as a wrong password.
User check_login(App& app, std::string_view name, std::string_view address, Time now,
                 const std::function<bool(const std::string& stored)>& matches) {
    const Refusal wrong = refuse(Refusal::Kind::unauthenticated, "Wrong user name or password.");
    auto user = store::find_user(app.db(), name);
    if (!user) {
        throw Refused{wrong};
    }
    require_password_use(app, *user);
    // Counted before the slow hash, so that guesses sent at once cannot all slip under the limit.
    const std::string key = fmt::format("login {} {}", user->name, address);
    app.rate_limit.take(key, app.settings.limits.failed_logins_per_minute, now);
    const std::string stored = store::password_hash(app.db(), user->id);
    // The password may be replaced during the slow hash, and then must begin no session.
    if (!matches(stored) || stored != store::password_hash(app.db(), user->id)) {
        log::warning("login failed user={} address={}", user->name, address);
        throw Refused{wrong};
    }
    app.rate_limit.give_back(key);
    require_enabled(*user);
    return std::move(*user);
}

}  // namespace

bool uses_password(const App& app, const User& user) {
    return app.settings.sign_in.student_passwords || role_of(user) != Role::student;
}

void require_password_use(const App& app, const User& user) {
    if (!uses_password(app, user)) {
        throw Refused{refuse(Refusal::Kind::forbidden,
                             "Students have no passwords here. They log in with their school accounts.")};
    }
}

void require_enabled(const User& user) {
    if (user.disabled) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This account is disabled. Ask your coach.")};
    }
}

User authenticate(App& app, std::string_view name, std::string_view password, std::string_view address, Time now) {
    return check_login(app, name, address, now, [&](auto& stored) { return password_matches(app, stored, password); });
}

User authenticate_client(App& app, std::string_view name, std::string_view secret, std::string_view address, Time now) {
    if (auto user = user_of_token(app, secret); user && boost::iequals(user->name, name)) {
        return std::move(*user);
    }
    return check_login(app, name, address, now,
                       [&](auto& stored) { return client_password_matches(app, stored, secret); });
}

std::string start_session(App& app, UserId user, Time now) {
    std::string secret = random_token();
    store::Transaction transaction{app.db()};
    store::insert_session(app.db(), hash_of(secret), user, now, now + app.settings.session_life);
    transaction.commit();
    return secret;
}

void end_session(App& app, std::string_view secret) {
    store::delete_session(app.db(), hash_of(secret));
}

std::optional<User> user_of_session(App& app, std::string_view secret, Time now) {
    return store::user_of_session(app.db(), hash_of(secret), now);
}

std::optional<User> user_of_token(App& app, std::string_view secret) {
    return store::user_of_token(app.db(), hash_of(secret));
}

std::string create_token(App& app, UserId user, std::string_view label, Time now) {
    check_display_name(label);
    store::Transaction transaction{app.db()};
    if (store::tokens_of(app.db(), user).size() >= most_tokens) {
        throw Refused{refuse(Refusal::Kind::conflict, "A user has at most {0} tokens. Revoke one first.", most_tokens)};
    }
    std::string secret = random_token();
    store::insert_token(app.db(), hash_of(secret), user, label, now);
    transaction.commit();
    return secret;
}

std::vector<ApiToken> list_tokens(App& app, UserId user) {
    return store::tokens_of(app.db(), user);
}

void revoke_token(App& app, UserId user, TokenId token) {
    store::delete_token(app.db(), user, token);
}

}  // namespace gavel::service
