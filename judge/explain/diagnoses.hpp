// Says what is wrong with a program, given one input on which it fails.
#pragma once

#include "judge/explain/shrinking.hpp"
#include "judge/explain/task/recorder.hpp"
#include "judge/model/explanation.hpp"

namespace gavel::explain {

// A limit that is passed on an input up to this size shows a loop, and not slowness.
inline constexpr ByteSize largest_tiny_input = kib(1);
inline constexpr ByteSize longest_shown_output = kib(4);

struct FailingProgram {
    const Source& source;
    const Result& result;  // Of judging.
    const Executable& program;
    const Failure& failure;
    Oracle& oracle;
    // On a small input, in a language that has a recorder. Of a hidden test the recording is only a summary.
    std::optional<Variant> recorded;
    std::optional<Recording> recording;
};

// Empty when the failure has no input to show.
[[nodiscard]] std::optional<Counterexample> example_from(Oracle& oracle, const Failure& failure);

// Empty when there is neither a diagnosis nor an input to show.
[[nodiscard]] std::optional<Explanation> explain_failure(FailingProgram failing);

}  // namespace gavel::explain
