// What a teacher should know before she changes a contest's times, or one entrant's.
#pragma once

#include <optional>
#include <vector>

#include "judge/contest/record.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// `before` is empty for a new contest.
[[nodiscard]] std::vector<Message> time_warnings(const std::optional<contest::Record>& before,
                                                 const contest::Record& after, Time now);

}  // namespace gavel::service
