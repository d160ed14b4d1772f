#include "judge/service/accounts/school_accounts.hpp"

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/issued_passwords.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/store/users.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

struct MatchedAccount {
    User user;
    std::optional<UserId> typed_by;
};

std::vector<MatchedAccount> accounts_matching(App& app, const SchoolIdentity& identity) {
    std::vector<MatchedAccount> matches;
    // A visitor can register any name, and would keep its password after the name's owner had moved in.
    if (auto named = store::find_user(app.db(), identity.claim); named && !named->registered) {
        matches.push_back({*named, store::name_author(app.db(), named->id)});
    }
    for (const std::string& name : store::names_by_school_record(app.db(), identity.address, identity.claim)) {
        if (matches.empty() || matches.front().user.name != name) {
            const User user = find_user(app, name);
            matches.push_back({user, store::record_author(app.db(), user.id)});
        }
    }
    return matches;
}

Refused no_account_for(const SchoolIdentity& identity) {
    constexpr auto kind = Refusal::Kind::forbidden;
    if (identity.address.empty() && identity.claim.empty()) {
        return Refused{refuse(kind,
                              "Your school knows you as {0}, but does not confirm an e-mail address by which to find "
                              "your account here. Ask your teacher to tell the admin.",
                              identity.label)};
    }
    return Refused{refuse(kind,
                          "There is no account here for {0}. If that is your school account, ask your teacher to put "
                          "it on the roster, and then log in again.",
                          identity.label)};
}

MatchedAccount only_untied_match(App& app, const SchoolIdentity& identity) {
    constexpr auto kind = Refusal::Kind::forbidden;
    auto matches = accounts_matching(app, identity);
    if (matches.empty()) {
        throw no_account_for(identity);
    }
    // A school may give an old address to a new person.
    std::erase_if(matches,
                  [&](const auto& match) { return store::school_account_of(app.db(), match.user.id).has_value(); });
    if (matches.empty()) {
        throw Refused{refuse(kind,
                             "The account here for {0} is connected to another school account. If it is yours, ask an "
                             "admin to disconnect that one.",
                             identity.label)};
    }
    if (matches.size() > 1) {
        throw Refused{refuse(kind, "More than one account here fits {0}. Ask your teacher to correct the roster.",
                             identity.label)};
    }
    return std::move(matches.front());
}

// A teacher could have typed an address or a name of her own, and so would get whatever the account has become since.
bool may_be_tied_unasked(App& app, const MatchedAccount& match) {
    const auto is_harmless = [&](const Membership& in) { return is_in_reach_of(app, match.typed_by, in.role, in.id); };
    return !may(match.user, Action::administer) && std::ranges::all_of(match.user.classes, is_harmless);
}

SchoolAccount tie_to(const App& app, const SchoolIdentity& identity, Time now) {
    return {
        .issuer = app.settings.sign_in.issuer, .subject = identity.subject, .label = identity.label, .tied_at = now};
}

}  // namespace

User account_for(App& app, const SchoolIdentity& identity, Time now) {
    store::Transaction transaction{app.db()};
    if (const auto tie = store::find_school_account(app.db(), app.settings.sign_in.issuer, identity.subject)) {
        User user = find_user(app, tie->user);
        require_enabled(user);
        return user;
    }
    MatchedAccount match = only_untied_match(app, identity);
    require_enabled(match.user);
    if (!may_be_tied_unasked(app, match)) {
        throw Refused{refuse(Refusal::Kind::forbidden,
                             "Log in with your password first, and connect your school account under Account. If you "
                             "have no password, ask an admin for one.")};
    }
    SchoolAccount tie = tie_to(app, identity, now);
    tie.typed_by = match.typed_by;
    store::insert_school_account(app.db(), match.user.id, tie);
    transaction.commit();
    log::info("school account matched user={} as={}", match.user.name, identity.label);
    return std::move(match.user);
}

void connect_school_account(App& app, const User& user, const SchoolIdentity& identity, Time now) {
    store::Transaction transaction{app.db()};
    if (store::school_account_of(app.db(), user.id) ||
        store::find_school_account(app.db(), app.settings.sign_in.issuer, identity.subject)) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "Your account or {0} is already connected. An admin can disconnect it.", identity.label)};
    }
    SchoolAccount tie = tie_to(app, identity, now);
    tie.by_password = true;
    store::insert_school_account(app.db(), user.id, tie);
    transaction.commit();
    log::info("school account connected user={} as={}", user.name, identity.label);
}

void note_authors(App& app, const Viewer& setter, const User& account, const std::optional<User>& before) {
    const auto teacher = password_issuer(setter, account);
    if (!teacher) {
        return;
    }
    if (!before || before->registered) {
        store::set_name_author(app.db(), account.id, *teacher);
    }
    const SchoolRecord old = before ? before->school : SchoolRecord{};
    if (account.school.email != old.email || account.school.student_number != old.student_number) {
        store::note_record_author(app.db(), account.id, *teacher);
    }
}

bool is_locked_out(App& app, const User& account) {
    return !uses_password(app, account) && account.school.email.empty() && app.settings.sign_in.account_claim.empty() &&
           !store::school_account_of(app.db(), account.id);
}

std::optional<SchoolAccount> own_school_account(App& app, const Viewer& viewer) {
    return viewer.user ? store::school_account_of(app.db(), viewer.user->id) : std::nullopt;
}

std::optional<SchoolAccount> school_account_of(App& app, const Admin& /*admin*/, const User& user) {
    return store::school_account_of(app.db(), user.id);
}

std::vector<SchoolAccount> list_school_accounts(App& app, const Admin& /*admin*/) {
    return store::all_school_accounts(app.db());
}

void disconnect_school_account(App& app, const Admin& admin, std::string_view name) {
    as_admin_action(app, admin, fmt::format("user disconnect {}", name), [&] {
        const User user = find_user(app, name);
        if (!store::delete_school_account(app.db(), user.id)) {
            throw Refused{refuse(Refusal::Kind::conflict, "{0} is connected to no school account.", user.name)};
        }
        store::end_sessions_and_tokens(app.db(), user.id);
    });
}

std::size_t disconnect_all_school_accounts(App& app, const Admin& admin) {
    return as_admin_action(app, admin, "user disconnect --all", [&] {
        const auto ties = store::all_school_accounts(app.db());
        for (const SchoolAccount& tie : ties) {
            const UserId user = find_user(app, tie.user).id;
            store::delete_school_account(app.db(), user);
            store::end_sessions_and_tokens(app.db(), user);
        }
        return ties.size();
    });
}

bool needs_confirmation(App& app, const Admin& /*admin*/, const User& user) {
    const auto tie = store::school_account_of(app.db(), user.id);
    const bool name_can_match = !app.settings.sign_in.account_claim.empty();
    const bool typed_by_teacher =
        tie ? tie->typed_by.has_value()
            : store::record_author(app.db(), user.id) || (name_can_match && store::name_author(app.db(), user.id));
    return typed_by_teacher || (user.password_from && !uses_password(app, user));
}

void confirm_school_account(App& app, const Admin& admin, std::string_view name) {
    as_admin_action(app, admin, fmt::format("user confirm {}", name), [&] {
        const User user = find_user(app, name);
        store::confirm_school_account(app.db(), user.id);
        if (user.password_from && !uses_password(app, user)) {
            store::set_password_hash(app.db(), user.id, "", std::nullopt);
        }
    });
}

}  // namespace gavel::service
