// Gathers what experiments on a problem need to know, once for each of its revisions.
#pragma once

#include <memory>

#include "judge/explain/task/task_facts.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

[[nodiscard]] std::shared_ptr<const explain::TaskFacts> task_facts_of(App& app, const ProblemId& problem,
                                                                      const Task& task);

// Whether a statement allows several answers although no checker is there to accept them.
[[nodiscard]] bool lacks_a_checker(App& app, const Task& task);

}  // namespace gavel::service
