// What a student has earned on an output-only task so far.
#pragma once

#include "judge/contest/best_outputs.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// From her own or her team's submissions to that contest or homework, or else from all of those. It holds no result
// that she may not see.
[[nodiscard]] contest::BestOutputs kept_outputs(App& app, const Viewer& viewer, const ProblemId& problem,
                                                const std::optional<ContestId>& contest);

}  // namespace gavel::service
