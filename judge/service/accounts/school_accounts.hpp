// Tying accounts to people at the school's provider, and undoing that.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/store/school_accounts.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

using store::SchoolAccount;

// What the provider has proved about whoever logged in there.
struct SchoolIdentity {
    std::string subject;
    std::string label;    // For people to read: nothing is matched by it.
    std::string address;  // Empty unless the provider vouches for it.
    std::string claim;    // The value of sign_in.account_claim.
};

// The account that is tied to the subject. Failing that, it ties the one untied account that the address or the claim
// names. It creates none, and a refusal tells the person what to do.
[[nodiscard]] User account_for(App& app, const SchoolIdentity& identity, Time now);
// For a user who has just given her password. The tie ends with that password.
void connect_school_account(App& app, const User& user, const SchoolIdentity& identity, Time now);

// Call when `setter` has stored the account, which was `before`. It remembers what a teacher typed that can open it.
void note_authors(App& app, const Viewer& setter, const User& account, const std::optional<User>& before);
// Whether it has no password, no tie, and nothing by which a tie could be made.
[[nodiscard]] bool is_locked_out(App& app, const User& account);

[[nodiscard]] std::optional<SchoolAccount> own_school_account(App& app, const Viewer& viewer);

// The rest is for admins.
[[nodiscard]] std::optional<SchoolAccount> school_account_of(App& app, const Admin& admin, const User& user);
[[nodiscard]] std::vector<SchoolAccount> list_school_accounts(App& app, const Admin& admin);
// Both end the sessions and tokens too. The second is for a change of provider, and says how many ties it undid.
void disconnect_school_account(App& app, const Admin& admin, std::string_view name);
std::size_t disconnect_all_school_accounts(App& app, const Admin& admin);

// Whether the way into the account rests on a teacher's word alone, which limits its roles: see issued_passwords.hpp.
[[nodiscard]] bool needs_confirmation(App& app, const Admin& admin, const User& user);
// The admin vouches for its name, address and tie. Where students have no passwords, one that a teacher knows goes.
void confirm_school_account(App& app, const Admin& admin, std::string_view name);

}  // namespace gavel::service
