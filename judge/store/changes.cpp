#include "judge/store/changes.hpp"

#include "judge/store/database.hpp"

namespace gavel::store {

void note_change(Database& db, const Topic& topic) {
    db.execute("REPLACE INTO changes VALUES (?, (SELECT coalesce(max(serial), 0) + 1 FROM changes))", topic);
}

Serial last_change(Database& db, const Topic& topic) {
    return db.first(column<Serial>, "SELECT serial FROM changes WHERE topic = ?", topic).value_or(Serial{});
}

Serial last_change(Database& db) {
    return db.first(column<Serial>, "SELECT coalesce(max(serial), 0) FROM changes").value();
}

std::vector<Change> changes_after(Database& db, Serial serial) {
    return db.all([](Rows& row) { return Change{row.get<Topic>(), row.get<Serial>()}; },
                  "SELECT topic, serial FROM changes WHERE serial > ? ORDER BY serial", serial);
}

}  // namespace gavel::store
