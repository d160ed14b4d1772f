// Questions, answers and announcements.
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "judge/contest/clarification.hpp"
#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// The latest question or answer first. Without `all`, only the public ones and those of `asker` and her team.
[[nodiscard]] std::vector<contest::Clarification> clarifications_of(Database& db, const ContestId& id, bool all,
                                                                    std::optional<UserId> asker);
[[nodiscard]] int count_unanswered(Database& db, const ContestId& id, UserId asker);

[[nodiscard]] contest::ClarificationId insert_clarification(Database& db, const ContestId& id,
                                                            const contest::Clarification& clarification,
                                                            std::optional<UserId> asker);
// Returns whether there is one. An announcement stays public.
bool set_answer(Database& db, const ContestId& id, contest::ClarificationId clarification, std::string_view answer,
                bool is_public, Time now);

// The unanswered questions that were asked since then, by contest; the one with the latest first.
[[nodiscard]] std::vector<std::pair<ContestId, int>> count_waiting(Database& db, Time since);
// The contests with a public answer, or one to the user, that was given since then and that she has not dismissed.
[[nodiscard]] std::vector<ContestId> with_undismissed_answers(Database& db, UserId user, Time since);
[[nodiscard]] bool is_dismissed(Database& db, UserId user, contest::ClarificationId clarification, Time answered_at);
// Does nothing if the answer has been edited since.
void dismiss_answer(Database& db, UserId user, contest::ClarificationId clarification, Time answered_at);

}  // namespace gavel::store
