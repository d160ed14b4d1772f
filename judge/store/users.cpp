#include "judge/store/users.hpp"

#include <fmt/format.h>

#include "judge/store/changes.hpp"
#include "judge/store/classes.hpp"
#include "judge/store/contests/topics.hpp"

namespace gavel::store {
namespace {

const std::string select_user =
    "SELECT users.id, name, display_name, admin, disabled, registered, was_staff, password_from, users.created_at, "
    "email, student_number, platform_id FROM users ";

auto user_reader(Database& db) {
    return [&db](Rows& row) {
        User user;
        row.read(user.id, user.name, user.display_name, user.admin, user.disabled, user.registered, user.was_staff,
                 user.password_from, user.created_at, user.school.email, user.school.student_number,
                 user.school.platform_id);
        user.classes = memberships_of(db, user.id);
        return user;
    };
}

// SQLite alone would give the id of the latest row, once deleted, to the next, with whatever a page or the memory
// still holds under it.
std::int64_t unused_id(Database& db, std::string_view table) {
    return db
        .first(column<std::int64_t>,
               fmt::format(
                   "UPDATE options SET value = 1 + max(CAST(value AS INTEGER), (SELECT coalesce(max(id), 0) FROM {0})) "
                   "WHERE name = 'last_id/{0}' RETURNING CAST(value AS INTEGER)",
                   table))
        .value();
}

}  // namespace

std::optional<User> find_user(Database& db, std::string_view name) {
    return db.first(user_reader(db), select_user + "WHERE name = ?", name);
}

std::optional<User> find_user(Database& db, UserId id) {
    return db.first(user_reader(db), select_user + "WHERE id = ?", id);
}

std::optional<User> find_user_by_email(Database& db, std::string_view email) {
    return db.first(user_reader(db), select_user + "WHERE email = ? AND email != ''", email);
}

std::vector<User> all_users(Database& db) {
    return db.all(user_reader(db), select_user + "ORDER BY name");
}

std::vector<User> members_of(Database& db, const ClassId& id) {
    return db.all(user_reader(db),
                  select_user + "JOIN class_members ON user = id WHERE class = ? ORDER BY role DESC, name", id);
}

bool has_other_admin(Database& db, UserId user) {
    return db.query("SELECT 1 FROM users WHERE admin AND NOT disabled AND id != ?", user).next();
}

bool has_admin(Database& db) {
    return db.query("SELECT 1 FROM users WHERE admin").next();
}

bool has_other_than_admins(Database& db) {
    return db.query("SELECT 1 FROM users WHERE NOT admin").next();
}

std::string password_hash(Database& db, UserId user) {
    return db.first(column<std::string>, "SELECT password_hash FROM users WHERE id = ?", user).value();
}

UserId insert_user(Database& db, const User& user, std::string_view password_hash, Time now) {
    note_change(db, topic::users);
    return db.insert<UserId>(
        "INSERT INTO users (id, name, display_name, registered, admin, password_hash, created_at, was_staff, "
        "password_from, email, student_number, platform_id) VALUES (?,?,?,?,?,?,?,?,?,?,?,?)",
        unused_id(db, "users"), user.name, user.display_name, user.registered, user.admin, password_hash, now,
        user.admin, user.password_from, user.school.email, user.school.student_number, user.school.platform_id);
}

void update_user(Database& db, const User& user) {
    db.execute(
        "UPDATE users SET name = ?, display_name = ?, registered = ?, admin = ?, disabled = ?, email = ?, "
        "student_number = ?, platform_id = ? WHERE id = ?",
        user.name, user.display_name, user.registered, user.admin, user.disabled, user.school.email,
        user.school.student_number, user.school.platform_id, user.id);
    db.execute("UPDATE users SET was_staff = 1 WHERE id = ? AND admin", user.id);
    note_change(db, topic::users);
}

int count_submissions_by(Database& db, UserId user) {
    return db.first(column<int>, "SELECT count(*) FROM submissions WHERE user = ?", user).value();
}

void delete_user(Database& db, UserId user) {
    // Submissions and judgings refer to each other.
    db.run_script("PRAGMA defer_foreign_keys = ON");
    for (const std::string table : {"contest_submissions", "sources", "judgings"}) {
        db.execute("DELETE FROM " + table + " WHERE submission IN (SELECT id FROM submissions WHERE user = ?)", user);
    }
    for (const std::string table : {"submissions", "contest_entrants", "virtual_runs", "sessions", "tokens"}) {
        db.execute("DELETE FROM " + table + " WHERE user = ?", user);
    }
    db.execute("DELETE FROM clarifications WHERE asker = ? AND NOT public", user);
    db.execute("UPDATE clarifications SET asker = NULL WHERE asker = ?", user);
    db.execute("DELETE FROM users WHERE id = ?", user);
    note_change(db, topic::users);
    note_change(db, topic::queue);
    note_change(db, topic::contests);
}

void set_password_hash(Database& db, UserId user, std::string_view password_hash, std::optional<UserId> teacher) {
    db.execute("UPDATE users SET password_hash = ?, password_from = ? WHERE id = ?", password_hash, teacher, user);
    db.execute("DELETE FROM school_accounts WHERE user = ? AND by_password", user);
    end_sessions_and_tokens(db, user);
}

void end_sessions_and_tokens(Database& db, UserId user) {
    db.execute("DELETE FROM sessions WHERE user = ?", user);
    db.execute("DELETE FROM tokens WHERE user = ?", user);
}

void insert_session(Database& db, const Hash& secret, UserId user, Time now, Time expires_at) {
    db.execute("DELETE FROM sessions WHERE expires_at <= ?", now);
    db.execute("INSERT INTO sessions VALUES (?, ?, ?)", secret, user, expires_at);
}

void delete_session(Database& db, const Hash& secret) {
    db.execute("DELETE FROM sessions WHERE hash = ?", secret);
}

std::optional<User> user_of_session(Database& db, const Hash& secret, Time now) {
    return db.first(user_reader(db),
                    select_user + "JOIN sessions ON user = users.id WHERE hash = ? AND expires_at > ? AND NOT disabled",
                    secret, now);
}

void insert_token(Database& db, const Hash& secret, UserId user, std::string_view label, Time now) {
    db.execute("INSERT INTO tokens (id, hash, user, label, created_at) VALUES (?, ?, ?, ?, ?)", unused_id(db, "tokens"),
               secret, user, label, now);
}

void delete_token(Database& db, UserId user, TokenId token) {
    db.execute("DELETE FROM tokens WHERE id = ? AND user = ?", token, user);
}

std::vector<ApiToken> tokens_of(Database& db, UserId user) {
    return db.all([](Rows& row) { return ApiToken{row.get<TokenId>(), row.get<std::string>(), row.get<Time>()}; },
                  "SELECT id, label, created_at FROM tokens WHERE user = ? ORDER BY id", user);
}

std::optional<User> user_of_token(Database& db, const Hash& secret) {
    return db.first(user_reader(db), select_user + "JOIN tokens ON user = users.id WHERE hash = ? AND NOT disabled",
                    secret);
}

}  // namespace gavel::store
