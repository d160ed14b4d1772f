#include "judge/store/classes.hpp"

#include "judge/store/changes.hpp"
#include "judge/store/invitations.hpp"

namespace gavel::store {
namespace {

const std::string select_class =
    "SELECT id, code, (SELECT count(*) FROM class_members WHERE class = id AND role = ?1), drop_lowest, "
    "nullif(archived, 0) FROM classes ";

Class read_class(Rows& row) {
    Class found;
    row.read(found.id, found.code, found.students, found.drop_lowest, found.archived);
    return found;
}

}  // namespace

std::vector<Class> all_classes(Database& db) {
    return db.all(read_class, select_class + "ORDER BY id", Role::student);
}

std::optional<Class> find_class(Database& db, std::string_view id) {
    return db.first(read_class, select_class + "WHERE id = ?2 COLLATE NOCASE ORDER BY id != ?2", Role::student, id);
}

std::optional<Class> find_class_by_code(Database& db, std::string_view code) {
    return db.first(read_class, select_class + "WHERE code = ?2", Role::student, code);
}

void save_class(Database& db, const Class& saved, Time now) {
    db.execute(
        "INSERT INTO classes (id, created_at, code, drop_lowest, archived) VALUES (?1, ?2, ?3, ?4, ?5) "
        "ON CONFLICT (id) DO UPDATE SET (code, drop_lowest, archived) = (?3, ?4, ?5)",
        saved.id, now, saved.code, saved.drop_lowest, saved.archived.value_or(Time{}));
    note_change(db, topic::users);
}

void delete_class(Database& db, const ClassId& id) {
    // A new class may take the name.
    db.execute("UPDATE former_setters SET classes = '[]' WHERE ? IN (SELECT value FROM json_each(classes))", id);
    db.execute("DELETE FROM classes WHERE id = ?", id);
    note_change(db, topic::users);
}

std::vector<Membership> memberships_of(Database& db, UserId user) {
    return db.all([](Rows& in) { return Membership{in.get<ClassId>(), in.get<Role>()}; },
                  "SELECT class, role FROM class_members WHERE user = ? ORDER BY home DESC, class", user);
}

void set_member(Database& db, const ClassId& id, UserId user, Role role) {
    db.execute("INSERT INTO class_members (class, user, role) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET role = ?3",
               id, user, role);
    delete_invitation(db, id, user, role);
    if (role > Role::student) {
        db.execute("UPDATE users SET was_staff = 1 WHERE id = ?", user);
    }
    note_change(db, topic::users);
}

bool remove_member(Database& db, const ClassId& id, UserId user) {
    delete_invitation(db, id, user);
    note_change(db, topic::users);
    return db.execute("DELETE FROM class_members WHERE class = ? AND user = ?", id, user) > 0;
}

void set_home_class(Database& db, UserId user, const ClassId& id) {
    db.execute(
        "DELETE FROM class_members WHERE user = ? AND home AND class != ? AND role = ? "
        "AND class NOT IN (SELECT id FROM classes WHERE archived)",
        user, id, Role::student);
    db.execute("UPDATE class_members SET home = class = ? WHERE user = ?", id, user);
    note_change(db, topic::users);
}

}  // namespace gavel::store
