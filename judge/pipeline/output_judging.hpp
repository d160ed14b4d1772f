// Judges the outputs that were sent to an output-only task. Nothing runs but its checker.
#pragma once

#include "judge/pipeline/pipeline.hpp"
#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

// Every output is judged whatever the coverage, since each may be its test's best. A missing one is a wrong answer.
[[nodiscard]] Result judge_outputs(Workbench& bench, const Task& task, const Source& outputs, const Options& options);

}  // namespace gavel::pipeline
