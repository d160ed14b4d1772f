// What the use cases that change a contest share. Everything here throws Refused.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/service/contests/editing.hpp"

namespace gavel::service {

// From the database itself, so it suits a transaction that writes.
[[nodiscard]] contest::Contest stored_contest(App& app, std::string_view id);

// Checks the id, and that it is free.
void require_new_contest_id(App& app, std::string_view id);

// Applies the form to `contest`, checks the outcome and stores it, inside the caller's transaction.
void save_with_form(App& app, contest::Contest& contest, const ContestForm& form, Time now);

// The form as flags, for the record of admins' actions.
[[nodiscard]] std::string flags_of(const ContestForm& form);

[[nodiscard]] std::vector<UserId> users_named(App& app, std::string_view names);

}  // namespace gavel::service
