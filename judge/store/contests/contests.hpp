// Contests' settings.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/model/ids.hpp"
#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// The latest start first.
[[nodiscard]] std::vector<contest::Contest> all_contests(Database& db);
// With its homework; the earliest end first.
[[nodiscard]] std::vector<contest::Contest> contests_of_class(Database& db, const ClassId& id);
[[nodiscard]] std::optional<contest::Contest> find_contest(Database& db, std::string_view id);

// Creates it, or replaces its settings.
void save_contest(Database& db, const contest::Contest& contest, Time now);
// Its submissions stay, for the same readers. Problems that it was keeping back become hidden.
void delete_contest(Database& db, const ContestId& id, Time now);
// By a present contest or a deleted one.
[[nodiscard]] bool was_contest_id_used(Database& db, const ContestId& id);

}  // namespace gavel::store
