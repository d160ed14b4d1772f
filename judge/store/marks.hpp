// Marks by hand: who gave each, and for which submissions. The mark itself is read with the student's terms.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct MarkOrigin {
    std::string marker;                     // Their display name at the time.
    std::vector<std::int64_t> submissions;  // In ascending order.
};

// Of an entrant. An empty mark takes it back.
void set_mark(Database& db, const ContestId& homework, UserId student, const std::optional<double>& mark,
              const MarkOrigin& origin);
// By the user name of each student who has a mark.
[[nodiscard]] std::map<std::string, MarkOrigin> mark_origins(Database& db, const ContestId& homework);

}  // namespace gavel::store
