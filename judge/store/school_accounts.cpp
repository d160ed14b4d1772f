#include "judge/store/school_accounts.hpp"

#include "judge/store/changes.hpp"

namespace gavel::store {
namespace {

const std::string select_school_account =
    "SELECT name, issuer, subject, label, by_password, typed_by, tied_at FROM school_accounts "
    "JOIN users ON users.id = user ";

SchoolAccount read_school_account(Rows& row) {
    SchoolAccount account;
    row.read(account.user, account.issuer, account.subject, account.label, account.by_password, account.typed_by,
             account.tied_at);
    return account;
}

}  // namespace

std::optional<SchoolAccount> school_account_of(Database& db, UserId user) {
    return db.first(read_school_account, select_school_account + "WHERE user = ?", user);
}

std::optional<SchoolAccount> find_school_account(Database& db, std::string_view issuer, std::string_view subject) {
    return db.first(read_school_account, select_school_account + "WHERE issuer = ? AND subject = ?", issuer, subject);
}

std::vector<SchoolAccount> all_school_accounts(Database& db) {
    return db.all(read_school_account, select_school_account + "ORDER BY name");
}

void insert_school_account(Database& db, UserId user, const SchoolAccount& account) {
    db.execute("INSERT INTO school_accounts VALUES (?, ?, ?, ?, ?, ?, ?)", user, account.issuer, account.subject,
               account.label, account.by_password, account.typed_by, account.tied_at);
}

bool delete_school_account(Database& db, UserId user) {
    note_change(db, topic::users);
    return db.execute("DELETE FROM school_accounts WHERE user = ?", user) > 0;
}

std::vector<std::string> names_by_school_record(Database& db, std::string_view email, std::string_view student_number) {
    return db.all(column<std::string>,
                  "SELECT name FROM users WHERE (email != '' AND email = ?) OR "
                  "(student_number != '' AND student_number = ?)",
                  email, student_number);
}

std::optional<UserId> record_author(Database& db, UserId user) {
    return db.first(column<UserId>, "SELECT record_from FROM users WHERE id = ? AND record_from IS NOT NULL", user);
}

void note_record_author(Database& db, UserId user, UserId teacher) {
    db.execute("UPDATE users SET record_from = iif(coalesce(record_from, ?1) = ?1, ?1, 0) WHERE id = ?2", teacher,
               user);
}

std::optional<UserId> name_author(Database& db, UserId user) {
    return db.first(column<UserId>, "SELECT name_from FROM users WHERE id = ? AND name_from IS NOT NULL", user);
}

void set_name_author(Database& db, UserId user, UserId teacher) {
    db.execute("UPDATE users SET name_from = ? WHERE id = ?", teacher, user);
}

void confirm_school_account(Database& db, UserId user) {
    db.execute("UPDATE users SET record_from = NULL, name_from = NULL WHERE id = ?", user);
    db.execute("UPDATE school_accounts SET typed_by = NULL, by_password = 0 WHERE user = ?", user);
    note_change(db, topic::users);
}

}  // namespace gavel::store
