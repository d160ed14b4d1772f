// The teacher to whom a problem belongs.
#pragma once

#include <optional>

#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

[[nodiscard]] inline std::optional<UserId> owner_of(Database& db, const ProblemId& problem) {
    return db.first(column<UserId>, "SELECT user FROM problem_owners WHERE problem = ?", problem);
}

inline void set_owner(Database& db, const ProblemId& problem, UserId user) {
    db.execute("REPLACE INTO problem_owners VALUES (?, ?)", problem, user);
}

}  // namespace gavel::store
