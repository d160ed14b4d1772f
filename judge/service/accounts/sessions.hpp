// Proving who one is: by password, session or API token. Sessions and tokens are stored hashed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// False for a student where students log in only through the school's provider.
[[nodiscard]] bool uses_password(const App& app, const User& user);
void require_password_use(const App& app, const User& user);
void require_enabled(const User& user);

// Hashes the password. Failures are limited for each name from each address.
[[nodiscard]] User authenticate(App& app, std::string_view name, std::string_view password, std::string_view address,
                                Time now);
// The same for a client that proves itself with every request, by the password or by one of the user's API tokens.
[[nodiscard]] User authenticate_client(App& app, std::string_view name, std::string_view secret,
                                       std::string_view address, Time now);

// Returns the secret for the cookie.
[[nodiscard]] std::string start_session(App& app, UserId user, Time now);
void end_session(App& app, std::string_view secret);
// Both are empty for an unknown or expired secret, and for a disabled account.
[[nodiscard]] std::optional<User> user_of_session(App& app, std::string_view secret, Time now);
[[nodiscard]] std::optional<User> user_of_token(App& app, std::string_view secret);

// Returns the secret, which cannot be shown again.
[[nodiscard]] std::string create_token(App& app, UserId user, std::string_view label, Time now);
[[nodiscard]] std::vector<ApiToken> list_tokens(App& app, UserId user);
void revoke_token(App& app, UserId user, TokenId token);

}  // namespace gavel::service
