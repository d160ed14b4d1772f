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

// Tries the known inputs, the samples and then generated inputs, and shrinks what fails. It stops looking when the
// lab's clock reaches `until`; shrinking may go on while the lab allows.
[[nodiscard]] Search search_public_inputs(Lab& lab, const Executable& program, const std::vector<std::string>& known,
                                          Lab::Duration until);

}  // namespace gavel::pipeline
