#include "judge/service/accounts/issued_passwords.hpp"

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/store/school_accounts.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {

std::optional<UserId> password_issuer(const Viewer& setter, const User& account) {
    const bool by_teacher = setter.user && !setter.is(account.id) && !may(setter, Action::administer);
    return by_teacher ? std::optional{setter.user->id} : std::nullopt;
}

bool is_in_reach_of(App& app, const std::optional<UserId>& teacher, Role role, const ClassId& in) {
    const auto is_that_teacher = [&](const User& member) {
        return member.id == teacher && member.role_in(in) == Role::teacher;
    };
    return !teacher || role <= Role::student ||
           (role == Role::assistant && std::ranges::any_of(store::members_of(app.db(), in), is_that_teacher));
}

void check_promotion(App& app, const User& account, Role role, const ClassId& in) {
    const bool password_allows = is_in_reach_of(app, account.password_from, role, in);
    if (!password_allows && uses_password(app, account)) {
        throw Refused{
            refuse(Refusal::Kind::conflict,
                   "A teacher knows the password of {0}. Before this role, {0} must choose a new one under Account, or "
                   "get one from an admin.",
                   account.name)};
    }
    const auto tie = store::school_account_of(app.db(), account.id);
    if (!password_allows || (tie && !is_in_reach_of(app, tie->typed_by, role, in))) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "A teacher chose how {0} logs in. Before this role, an admin must confirm the account.",
                             account.name)};
    }
}

}  // namespace gavel::service
