// How two states of a problem differ, in words.
#pragma once

#include <vector>

#include "judge/model/revision.hpp"
#include "support/message.hpp"

namespace gavel::service {

// A line for each part that differs. Files count by their contents, so none means that the states are the same.
[[nodiscard]] std::vector<Message> changes_between(const ProblemState& before, const ProblemState& after);

// The first few names, with commas between them.
[[nodiscard]] std::string short_list(const std::vector<std::string>& names);

}  // namespace gavel::service
