// Tells which line of a program printed each byte of its output.
#pragma once

#include <vector>

#include "judge/explain/diagnoses.hpp"
#include "judge/explain/record/recording.hpp"

namespace gavel::explain {

// By the byte's offset in the failing run's output. It may end early, and has line 0 for a byte that cannot be told.
// Like a recording, it is the program's own word.
[[nodiscard]] std::vector<SourceLine> printing_lines(TaskRunner& runner, const FailingProgram& failing);

}  // namespace gavel::explain
