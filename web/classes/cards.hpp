// Homework in a list, with how far the viewer or her class has come.
#pragma once

#include "judge/contest/contest.hpp"
#include "web/core/page.hpp"

namespace gavel::web {

// For the partial classes/card: homework_card(), and for staff the class's `progress`.
[[nodiscard]] Data listed_homework(Context& ctx, const contest::Contest& homework);

}  // namespace gavel::web
