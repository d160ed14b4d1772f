// What a program and an interactor say to each other on a sample.
#pragma once

#include <optional>

#include "judge/explain/task/task_runner.hpp"
#include "judge/model/explanation.hpp"

namespace gavel::explain {

// On the first sample that the program fails, or else on the first of all. Empty when there is no sample.
[[nodiscard]] std::optional<Dialogue> dialogue_on_sample(TaskRunner& runner, const Executable& program,
                                                         const Result& result);

}  // namespace gavel::explain
