// The record of what admins did.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct AdminAction {
    Time at;
    std::optional<std::string> admin;  // Empty for the command line.
    std::string action;
};

// Call inside the action's transaction. `action` reads like the command that does it, and holds no secret.
void record_action(Database& db, const Viewer& admin, std::string_view action);
// Newest first.
[[nodiscard]] std::vector<AdminAction> recent_actions(Database& db, int count);

}  // namespace gavel::store
