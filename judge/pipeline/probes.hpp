// Tries the sandbox and each language for real.
#pragma once

#include <vector>

#include "judge/pipeline/pipeline.hpp"
#include "judge/pipeline/workbench.hpp"
#include "sandbox/diagnosis.hpp"

namespace gavel::pipeline {

// A language that is not installed passes, since it is not offered; its detail names the package.
[[nodiscard]] std::vector<sandbox::Check> probe_host(Workbench& bench, Probes probes);

}  // namespace gavel::pipeline
