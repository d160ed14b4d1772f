// The geometry of the review's charts, for templates that draw them as SVG.
#pragma once

#include <span>

#include "judge/contest/review.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial contests/chart: a rising line for each entrant, drawn as far as `elapsed`.
[[nodiscard]] Data progress_chart(std::span<const contest::Progress> leaders, const contest::Schedule& schedule,
                                  contest::Duration elapsed);

// An SVG path, 300 by 40, of bars that count the solves in each stretch of the contest.
[[nodiscard]] std::string solves_path(std::span<const contest::Duration> solves, contest::Duration duration);

}  // namespace gavel::web
