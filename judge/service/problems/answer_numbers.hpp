// Decides how `auto` compares a problem's numbers, from its answers and, where those cannot tell, from its solution.
#pragma once

#include <optional>

#include "judge/model/revision.hpp"
#include "judge/service/app.hpp"
#include "problems/comparison_flags.hpp"

namespace gavel::service {

// Whether `after` is compared by `auto`, and differs from `before` in something that the decision rests on.
[[nodiscard]] bool needs_numbers_decided(const Task& before, const Task& after);

// Runs nothing. Empty when the answers look formatted, perhaps by chance, and the solution must be tried.
[[nodiscard]] std::optional<problems::Numbers> numbers_by_answers(App& app, const Task& task);
// Tries the solution on other inputs if need be, so call it outside any transaction.
[[nodiscard]] problems::Numbers decide_numbers(App& app, const ProblemId& id, const Task& task);

// Leaves any other way to compare as it is.
void set_numbers(ProblemState& state, problems::Numbers numbers);

}  // namespace gavel::service
