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
[[nodiscard]] std::optional<User> find_user(Database& db, UserId id);
// In any letter case. No two accounts have one address, and an empty one finds nobody.
[[nodiscard]] std::optional<User> find_user_by_email(Database& db, std::string_view email);
[[nodiscard]] std::vector<User> all_users(Database& db);
// Teachers first, then by name.
[[nodiscard]] std::vector<User> members_of(Database& db, const ClassId& id);
[[nodiscard]] bool has_admin(Database& db);
[[nodiscard]] bool has_other_than_admins(Database& db);
// One who can log in.
[[nodiscard]] bool has_other_admin(Database& db, UserId user);
[[nodiscard]] std::string password_hash(Database& db, UserId user);

[[nodiscard]] UserId insert_user(Database& db, const User& user, std::string_view password_hash, Time now);
// Neither this nor insert_user() stores the user's classes.
void update_user(Database& db, const User& user);
[[nodiscard]] int count_submissions_by(Database& db, UserId user);
// With their submissions.
void delete_user(Database& db, UserId user);
// Ends what anyone who knew the old one could have made: sessions, tokens and a connected school account. `teacher`
// becomes User::password_from. An empty hash matches no password.
void set_password_hash(Database& db, UserId user, std::string_view password_hash, std::optional<UserId> teacher);
void end_sessions_and_tokens(Database& db, UserId user);

// Also forgets the sessions that have expired.
void insert_session(Database& db, const Hash& secret, UserId user, Time now, Time expires_at);
void delete_session(Database& db, const Hash& secret);
[[nodiscard]] std::optional<User> user_of_session(Database& db, const Hash& secret, Time now);

void insert_token(Database& db, const Hash& secret, UserId user, std::string_view label, Time now);
void delete_token(Database& db, UserId user, TokenId token);
[[nodiscard]] std::vector<ApiToken> tokens_of(Database& db, UserId user);
[[nodiscard]] std::optional<User> user_of_token(Database& db, const Hash& secret);

}  // namespace gavel::store
