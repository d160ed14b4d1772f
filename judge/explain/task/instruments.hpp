// A right solution, built again to tell more about an input than its answer.
#pragma once

#include <optional>
#include <vector>

#include "judge/explain/task/task_runner.hpp"

namespace gavel::explain {

// What is missing cannot be had for this language or this source.
struct Instruments {
    std::optional<Variant> sanitized;
    std::optional<Variant> counting;  // It can record a summary of its run.
    std::vector<Variant> ties;        // Each has `<` for one `<=`, or the like.
};

[[nodiscard]] Instruments instruments_for(TaskRunner& runner, Sources sources, const config::Language& language);

}  // namespace gavel::explain
