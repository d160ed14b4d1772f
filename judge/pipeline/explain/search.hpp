// Looks for the simplest input that a student may see and on which a program fails.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/pipeline/explain/shrinking.hpp"

namespace gavel::pipeline {

struct Search {
    std::optional<Witness> witness;
    bool passed_generated = false;  // At least one generated input.
};

// By the lab's clock.
struct Deadlines {
    Lab::Duration looking;
    Lab::Duration shrinking;
};

// Tries the known inputs, the samples and then generated inputs, and shrinks what fails.
[[nodiscard]] Search search_public_inputs(Oracle& oracle, const Executable& program,
                                          const std::vector<std::string>& known, const Deadlines& deadlines);

}  // namespace gavel::pipeline
