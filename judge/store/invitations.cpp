#include "judge/store/invitations.hpp"

#include "judge/store/changes.hpp"

namespace gavel::store {
namespace {

const std::string select_invitation =
    "SELECT class, name, role FROM invitations JOIN users ON users.id = user "
    "JOIN classes ON classes.id = class WHERE NOT archived AND expires_at > ? AND ";

Invitation read_invitation(Rows& row) {
    Invitation found;
    row.read(found.class_id, found.user_name, found.role);
    return found;
}

}  // namespace

std::vector<Invitation> invitations_for(Database& db, UserId user, Time now) {
    return db.all(read_invitation, select_invitation + "user = ? ORDER BY class", now, user);
}

std::vector<Invitation> invitations_to(Database& db, const ClassId& id, Time now) {
    return db.all(read_invitation, select_invitation + "class = ? ORDER BY role DESC, name", now, id);
}

void save_invitation(Database& db, const ClassId& id, UserId user, Role role, Time expires_at) {
    db.execute("INSERT OR REPLACE INTO invitations (class, user, role, expires_at) VALUES (?, ?, ?, ?)", id, user, role,
               expires_at);
    note_change(db, topic::users);
}

bool delete_invitation(Database& db, const ClassId& id, UserId user, Role up_to) {
    const bool found =
        db.execute("DELETE FROM invitations WHERE class = ? AND user = ? AND role <= ?", id, user, up_to) > 0;
    if (found) {
        note_change(db, topic::users);
    }
    return found;
}

}  // namespace gavel::store
