// Explains a compile error. A hint is given only after the change that it names has been seen to get the compiler
// further.
#pragma once

#include "judge/explain/task/task_runner.hpp"
#include "judge/model/explanation.hpp"

namespace gavel::explain {

// Gives the first error alone when the time runs out.
[[nodiscard]] Explanation explain_compile_error(TaskRunner& runner, const std::vector<config::Language>& languages,
                                                const Source& source, std::string_view log);

}  // namespace gavel::explain
