// The part of a contest's or a homework's form that chooses its problems.
#pragma once

#include <optional>
#include <vector>

#include "judge/contest/contest.hpp"
#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial contests/admin/problem_picker. `work` is the one that is edited, or an empty one, and
// `hidden_copies` are those that a refused form had ticked.
[[nodiscard]] List problem_choices(Context& ctx, const contest::Contest& work,
                                   const std::vector<ProblemId>& hidden_copies,
                                   const std::optional<ClassId>& for_class = {});

}  // namespace gavel::web
