// The tests of an output-only task, each with its file and what that has earned.
#pragma once

#include <span>

#include "judge/model/ids.hpp"
#include "judge/model/result.hpp"
#include "judge/model/task.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial problems/outputs. `groups` are those of one result, or the best of several.
[[nodiscard]] Data outputs_data(const ProblemId& problem, const Task& task, std::span<const GroupScore> groups);

}  // namespace gavel::web
