// What an account's e-mail address and ids may be. Neither starts as a formula does, so both go into sheets as they
// are.
#pragma once

#include <string_view>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

[[nodiscard]] bool is_email_address(std::string_view text);
[[nodiscard]] bool is_school_id(std::string_view text);

// Before the account is stored. Each part of its record may be empty, and the address may be nobody else's.
void check_school_record(App& app, const User& account);

}  // namespace gavel::service
