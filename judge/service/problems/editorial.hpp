// When a student may read how a problem is solved.
#pragma once

#include "judge/model/problem.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// After solving it, or once the viewer's contests with it are over; but never while it would be unfair help. The
// refusal says what to wait for.
void check_editorial_open(App& app, const Viewer& viewer, const Problem& problem);

}  // namespace gavel::service
