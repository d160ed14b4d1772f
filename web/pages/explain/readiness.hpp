// What explanations can do on a problem, as a part of its admin pages.
#pragma once

#include "judge/model/problem.hpp"
#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial explain/readiness.
[[nodiscard]] Data readiness_data(Context& ctx, const Problem& problem);

}  // namespace gavel::web
