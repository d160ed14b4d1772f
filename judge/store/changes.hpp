// What has changed, so that caches and live pages in any process can follow the database.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/model/ids.hpp"

namespace gavel::store {

class Database;

using Topic = std::string;

namespace topic {

inline const Topic queue = "queue";  // A judging was queued, started or finished.
inline const Topic problems = "problems";
inline const Topic users = "users";

inline Topic submission(SubmissionId id) {
    return "submission/" + std::to_string(number(id));
}

// Anything in the contest, its submissions included.
inline Topic contest(const ContestId& id) {
    return "contest/" + id;
}

}  // namespace topic

// Grows with every change, over all topics.
enum class Serial : std::int64_t {};

struct Change {
    Topic topic;
    Serial serial{};
};

// Call inside the transaction that makes the change.
void note_change(Database& db, const Topic& topic);
// The serial of the topic's last change: a cache is fresh while this stays the same.
[[nodiscard]] Serial last_change(Database& db, const Topic& topic);
[[nodiscard]] Serial last_change(Database& db);
[[nodiscard]] std::vector<Change> changes_after(Database& db, Serial serial);

}  // namespace gavel::store
