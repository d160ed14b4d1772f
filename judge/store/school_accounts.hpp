// Which person at the school's provider each account is tied to.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct SchoolAccount {
    std::string user;  // The name.
    std::string issuer;
    std::string subject;
    std::string label;               // Her address or name there, as it was then. Only for people to read.
    bool by_password = false;        // She connected it herself, with the account's password.
    std::optional<UserId> typed_by;  // The teacher whose roster gave the name, address or number that matched.
    Time tied_at;
};

[[nodiscard]] std::optional<SchoolAccount> school_account_of(Database& db, UserId user);
[[nodiscard]] std::optional<SchoolAccount> find_school_account(Database& db, std::string_view issuer,
                                                               std::string_view subject);
[[nodiscard]] std::vector<SchoolAccount> all_school_accounts(Database& db);
void insert_school_account(Database& db, UserId user, const SchoolAccount& account);
// Whether there was one.
bool delete_school_account(Database& db, UserId user);

// The names of the accounts with that address, or with that student number. An empty one matches nobody.
[[nodiscard]] std::vector<std::string> names_by_school_record(Database& db, std::string_view email,
                                                              std::string_view student_number);

// The teacher who gave the account its address or student number. Where several did, it is the id of no user.
[[nodiscard]] std::optional<UserId> record_author(Database& db, UserId user);
void note_record_author(Database& db, UserId user, UserId teacher);
// The teacher who gave the account its user name.
[[nodiscard]] std::optional<UserId> name_author(Database& db, UserId user);
void set_name_author(Database& db, UserId user, UserId teacher);
// From now on the name, the record and the tie rest on an admin's word, and no longer on a teacher's or on a password.
void confirm_school_account(Database& db, UserId user);

}  // namespace gavel::store
