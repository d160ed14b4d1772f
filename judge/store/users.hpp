// Accounts, with their sessions and API tokens.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

[[nodiscard]] std::optional<User> find_user(Database& db, std::string_view name);
[[nodiscard]] std::vector<User> all_users(Database& db);
[[nodiscard]] bool has_admin(Database& db);
[[nodiscard]] std::string password_hash(Database& db, UserId user);

[[nodiscard]] UserId insert_user(Database& db, const User& user, std::string_view password_hash, Time now);
void update_user(Database& db, const User& user);
// Ends the user's sessions.
void set_password_hash(Database& db, UserId user, std::string_view password_hash);

// Also forgets the sessions that have expired.
void insert_session(Database& db, const Hash& secret, UserId user, Time now, Time expires_at);
void delete_session(Database& db, const Hash& secret);
[[nodiscard]] std::optional<User> user_of_session(Database& db, const Hash& secret, Time now);

void insert_token(Database& db, const Hash& secret, UserId user, std::string_view label, Time now);
void delete_token(Database& db, UserId user, TokenId token);
[[nodiscard]] std::vector<ApiToken> tokens_of(Database& db, UserId user);
[[nodiscard]] std::optional<User> user_of_token(Database& db, const Hash& secret);

}  // namespace gavel::store
