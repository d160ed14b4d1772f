#include "judge/service/accounts/issued_passwords.hpp"

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {

std::optional<UserId> password_issuer(const Viewer& setter, const User& account) {
    const bool by_teacher = setter.user && !setter.is(account.id) && !may(setter, Action::administer);
    return by_teacher ? std::optional{setter.user->id} : std::nullopt;
}

void check_promotion(App& app, const User& account, Role role, const ClassId& in) {
    const auto is_its_issuer = [&](const User& member) {
        return member.id == account.password_from && member.role_in(in) == Role::teacher;
    };
    if (!account.password_from || role <= Role::student ||
        (role == Role::assistant && std::ranges::any_of(store::members_of(app.db(), in), is_its_issuer))) {
        return;
    }
    throw Refused{
        refuse(Refusal::Kind::conflict,
               "A teacher knows the password of {0}. Before this role, {0} must choose a new one under Account, or "
               "get one from an admin.",
               account.name)};
}

}  // namespace gavel::service
