#include "judge/store/contests/entrants.hpp"

#include "judge/store/contests/topics.hpp"

namespace gavel::store {

std::optional<contest::EntrantStatus> entrant_status(Database& db, const ContestId& id, UserId user) {
    return db.first(column<contest::EntrantStatus>,
                    "SELECT status FROM contest_entrants WHERE contest = ? AND user = ?", id, user);
}

std::vector<std::string> named_entrants(Database& db, const ContestId& id) {
    return db.all(column<std::string>,
                  "SELECT name FROM contest_entrants JOIN users ON id = user WHERE contest = ? AND named ORDER BY name",
                  id);
}

void name_entrants(Database& db, const ContestId& id, std::span<const UserId> users) {
    for (const UserId user : users) {
        db.execute(
            "INSERT INTO contest_entrants (contest, user, named) VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET named = 1",
            id, user);
    }
    note_change(db, topic::contest(id));
}

void unname_entrants(Database& db, const ContestId& id) {
    db.execute(
        "DELETE FROM contest_entrants WHERE contest = ?1 AND named AND status = 0 AND user NOT IN "
        "(SELECT user FROM contest_submissions c JOIN submissions ON id = submission WHERE c.contest = ?1)",
        id);
    db.execute("UPDATE contest_entrants SET named = 0 WHERE contest = ?", id);
    note_change(db, topic::contest(id));
}

void enter(Database& db, const ContestId& id, UserId user) {
    if (db.execute("INSERT OR IGNORE INTO contest_entrants (contest, user) VALUES (?, ?)", id, user) > 0) {
        note_change(db, topic::contest(id));
    }
}

void set_entrant_status(Database& db, const ContestId& id, UserId user, contest::EntrantStatus status) {
    enter(db, id, user);
    db.execute("UPDATE contest_entrants SET status = ? WHERE contest = ? AND user = ?", status, id, user);
    note_change(db, topic::contest(id));
}

bool delete_entrant(Database& db, const ContestId& id, UserId user) {
    note_change(db, topic::contest(id));
    return db.execute("DELETE FROM contest_entrants WHERE contest = ? AND user = ?", id, user) > 0;
}

bool set_ghost_status(Database& db, const ContestId& id, std::string_view ghost, contest::EntrantStatus status) {
    note_change(db, topic::contest(id));
    return db.execute("UPDATE ghosts SET status = ? WHERE contest = ? AND id = ?", status, id, ghost) > 0;
}

std::vector<std::string> all_classes(Database& db) {
    return db.all(column<std::string>, "SELECT DISTINCT class_name FROM users WHERE class_name != '' ORDER BY 1");
}

std::optional<contest::VirtualRun> find_virtual_run(Database& db, const ContestId& id, UserId user) {
    return db.first([](Rows& row) { return contest::VirtualRun{row.get<Time>(), row.get<Time>()}; },
                    "SELECT started_at, ends_at FROM virtual_runs WHERE contest = ? AND user = ?", id, user);
}

void save_virtual_run(Database& db, const ContestId& id, UserId user, const contest::VirtualRun& run) {
    db.execute("REPLACE INTO virtual_runs VALUES (?, ?, ?, ?)", id, user, run.start, run.end);
    note_change(db, topic::contest(id));
}

}  // namespace gavel::store
