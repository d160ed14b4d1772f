// The problems that ship inside the binary.
#pragma once

#include "judge/service/problems/packages/importing.hpp"

namespace gavel::service {

// Installs those that are missing or come from another release. One that an import has replaced, or an admin has
// deleted, is left alone.
// While the sandbox is down they go in without their secret tests, which a later call adds.
void install_bundled_problems(App& app, const Reporter& report);

}  // namespace gavel::service
