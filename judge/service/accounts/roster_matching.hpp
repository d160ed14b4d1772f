// Whose account each row of a roster is.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/accounts/roster.hpp"
#include "judge/service/app.hpp"
#include "judge/sheets/roster.hpp"

namespace gavel::service {

struct MatchedRow {
    enum class Treatment {
        enrol,   // The account is made or updated, and joins the class.
        invite,  // Another teacher's student. Joining gives her password away, so she decides.
        leave,   // Staff, or a member whose account the importer may not change.
    };

    sheets::RosterEntry entry;  // `user` is the account's name, and `school` has only what can be kept.
    Treatment treatment = Treatment::enrol;
    bool recognised = false;   // By an address or an id.
    bool certain = false;      // By an id and something else, so another name is no sign of another person.
    bool lost_record = false;  // An address or an id was malformed, or is someone else's.
};

// `into` is the class's exact id. It changes nothing, and refuses two rows for one account.
[[nodiscard]] std::vector<MatchedRow> match_rows(App& app, const Viewer& importer, const sheets::Roster& roster,
                                                 const std::string& prefix, const std::optional<ClassId>& into);

// Refuses rows that would give an existing account to someone else, unless the options say that she is its owner.
void check_owners(App& app, const std::vector<MatchedRow>& rows, const RosterOptions& options,
                  const std::optional<ClassId>& into);

}  // namespace gavel::service
