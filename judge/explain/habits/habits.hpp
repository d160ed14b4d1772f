// Names the beginner's habit behind a verdict. A habit is named only after fixing it has been seen to help.
#pragma once

#include <optional>

#include "judge/explain/task/task_runner.hpp"
#include "judge/model/explanation.hpp"

namespace gavel::explain {

// Each fix gets the compiler past an error. There may be several.
[[nodiscard]] std::optional<Explanation> habits_in_compiling(TaskRunner& runner, const Source& source,
                                                             const config::Language& language, std::string_view log);

// The fix makes the program pass the test that it failed, and the task's first few.
[[nodiscard]] std::optional<Explanation> habits_in_running(TaskRunner& runner, const Source& source,
                                                           const Executable& program, const Test& failed_test,
                                                           Verdict verdict);

}  // namespace gavel::explain
