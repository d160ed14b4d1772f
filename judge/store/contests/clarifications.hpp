// Questions, answers and announcements.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/contest/clarification.hpp"
#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// The latest question or answer first. Without `all`, only the public ones and those of `asker`.
[[nodiscard]] std::vector<contest::Clarification> clarifications_of(Database& db, const ContestId& id, bool all,
                                                                    std::optional<UserId> asker);
[[nodiscard]] int count_unanswered(Database& db, const ContestId& id, UserId asker);

[[nodiscard]] contest::ClarificationId insert_clarification(Database& db, const ContestId& id,
                                                            const contest::Clarification& clarification,
                                                            std::optional<UserId> asker);
// Returns whether there is one. An announcement stays public.
bool set_answer(Database& db, const ContestId& id, contest::ClarificationId clarification, std::string_view answer,
                bool is_public, Time now);

}  // namespace gavel::store
