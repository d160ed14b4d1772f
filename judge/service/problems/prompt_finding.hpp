// Finds out whether a problem's solution prompts. Only a problem that is compared by `auto` has prompts.
#pragma once

#include "judge/model/task.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// Runs nothing. If not, the problem has no prompts.
[[nodiscard]] bool may_have_prompts(App& app, const Task& task);
// Whether they differ in something that the finding rests on.
[[nodiscard]] bool needs_prompts_found(const Task& before, const Task& after);
// It may run the solution, so call it outside any transaction.
[[nodiscard]] problems::Prompts find_prompts(App& app, const Task& task);

}  // namespace gavel::service
