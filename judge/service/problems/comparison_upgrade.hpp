// Moves the problems from before `auto` to it.
#pragma once

#include "judge/service/app.hpp"
#include "judge/service/problems/packages/importing.hpp"

namespace gavel::service {

// Gives each problem that the database's upgrade listed one revision. That may run its solution, which a migration
// cannot. A problem that fails, as on a host without a sandbox, waits for the next start.
void upgrade_comparisons(App& app, const Reporter& report);

}  // namespace gavel::service
