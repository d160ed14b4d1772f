// The problems that have yet to move to the comparison `auto`.
#pragma once

#include <vector>

#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

[[nodiscard]] inline std::vector<ProblemId> comparison_upgrades(Database& db) {
    return db.all(column<ProblemId>, "SELECT problem FROM comparison_upgrades ORDER BY problem");
}

// Takes it off the list. False if it is not there.
[[nodiscard]] inline bool take_comparison_upgrade(Database& db, const ProblemId& id) {
    return !db.all(column<ProblemId>, "DELETE FROM comparison_upgrades WHERE problem = ? RETURNING problem", id)
                .empty();
}

}  // namespace gavel::store
