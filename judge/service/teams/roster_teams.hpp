// The teams of a roster that has member columns.
#pragma once

#include <span>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/sheets/roster.hpp"

namespace gavel::service {

// Gives each member her user name, and returns them all, each once, to be enrolled. A cell holds a user name, to which
// `prefix` is put, or the real name of one of the importer's students.
[[nodiscard]] std::vector<sheets::RosterEntry> identify_members(App& app, const Viewer& importer,
                                                                std::span<sheets::RosterTeam> teams,
                                                                const std::string& prefix);

// Creates or updates them once their members have accounts, inside the caller's transaction.
void import_teams(App& app, const Viewer& importer, std::span<const sheets::RosterTeam> teams);

}  // namespace gavel::service
