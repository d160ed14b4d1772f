#include "judge/store/admin_actions.hpp"

namespace gavel::store {

void record_action(Database& db, const Viewer& admin, std::string_view action) {
    db.execute("INSERT INTO admin_actions (at, admin, action) VALUES (?, ?, ?)", admin.now,
               admin.user ? std::optional{admin.user->name} : std::nullopt, action);
}

std::vector<AdminAction> recent_actions(Database& db, int count) {
    const auto read = [](Rows& row) {
        AdminAction action;
        row.read(action.at, action.admin, action.action);
        return action;
    };
    return db.all(read, "SELECT at, admin, action FROM admin_actions ORDER BY id DESC LIMIT ?", count);
}

}  // namespace gavel::store
