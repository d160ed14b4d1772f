// Looks for the simplest input that a student may see and on which a program fails.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/explain/shrinking.hpp"

namespace gavel::explain {

struct Search {
    std::optional<Failure> failure;
    bool passed_generated = false;  // At least one generated input.
};

// By the runner's clock.
struct Deadlines {
    TaskRunner::Duration looking;
    TaskRunner::Duration shrinking;
};

// Tries the known inputs, the samples and then generated inputs, and shrinks what fails.
[[nodiscard]] Search search_public_inputs(Oracle& oracle, const Executable& program,
                                          const std::vector<std::string>& known, const Deadlines& deadlines);

}  // namespace gavel::explain
