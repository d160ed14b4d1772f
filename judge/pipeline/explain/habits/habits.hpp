// Names the beginner's habit behind a verdict. A habit is named only after curing it has been seen to help.
#pragma once

#include <optional>

#include "judge/model/explanation.hpp"
#include "judge/pipeline/explain/lab.hpp"

namespace gavel::pipeline {

// Each cure gets the compiler past an error. There may be several.
[[nodiscard]] std::optional<Explanation> habits_in_compiling(Lab& lab, const Source& source,
                                                             const config::Language& language, std::string_view log);

// The cure makes the program pass the test that it failed, and the task's first few.
[[nodiscard]] std::optional<Explanation> habits_in_running(Lab& lab, const Source& source, const Executable& program,
                                                           const Test& failed_test, Verdict verdict);

}  // namespace gavel::pipeline
