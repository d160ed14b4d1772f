// A teacher knows the passwords that she gives her students, so such an account must not become a colleague's.
#pragma once

#include <optional>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// What User::password_from becomes when `setter` gives the account a password.
[[nodiscard]] std::optional<UserId> password_issuer(const Viewer& setter, const User& account);

// Whether the account may take that role, in that class unless it is the admin's. While a teacher knows its password,
// it can rise no higher than to assist her.
void check_promotion(App& app, const User& account, Role role, const ClassId& in = {});

}  // namespace gavel::service
