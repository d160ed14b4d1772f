#include "judge/service/accounts/issued_passwords.hpp"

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
    if (!teacher || role <= Role::student) {
        return true;
    }
    const auto account = store::find_user(app.db(), *teacher);
    return role == Role::assistant && account && account->role_in(in) == Role::teacher;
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
