// A teacher knows the passwords that she gives her students, and could give one an address of her own at the school's
// provider. So such an account must not become a colleague's.
#pragma once

#include <optional>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// What User::password_from becomes when `setter` gives the account a password.
[[nodiscard]] std::optional<UserId> password_issuer(const Viewer& setter, const User& account);

// Whether that role gives nothing new to a teacher who can get into the account: it is no higher than to assist her.
// True if there is no such teacher.
[[nodiscard]] bool is_in_reach_of(App& app, const std::optional<UserId>& teacher, Role role, const ClassId& in);

// Whether the account may take that role, in that class unless it is the admin's.
void check_promotion(App& app, const User& account, Role role, const ClassId& in = {});

}  // namespace gavel::service
