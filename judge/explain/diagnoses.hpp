// Says what is wrong with a program, given one input on which it fails.
#pragma once

#include "judge/explain/shrinking.hpp"
#include "judge/model/explanation.hpp"

namespace gavel::explain {

// A limit that is passed on an input up to this size shows a loop, and not slowness.
inline constexpr ByteSize largest_tiny_input = kib(1);

struct FailingProgram {
    const Source& source;
    const Result& result;  // Of judging.
    const Executable& program;
    const Failure& failure;
};

// Empty when there is neither a diagnosis nor an input to show.
[[nodiscard]] std::optional<Explanation> explain_failure(Oracle& oracle, const FailingProgram& failing);

}  // namespace gavel::explain
