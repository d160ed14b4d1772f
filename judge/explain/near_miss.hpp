// Puts into words how an output that is nearly right differs from the answer.
#pragma once

#include "judge/explain/diagnoses.hpp"
#include "judge/explain/text/diagnosis.hpp"
#include "judge/pipeline/check/differences.hpp"

namespace gavel::explain {

// And neither asks a checker nor compares what calls return.
[[nodiscard]] inline bool compares_printed_text(const Task& task) {
    return !task.definition.checker && !task.definition.calls;
}

// By the test's own rules, which a checker may overrule. Empty unless the run ended well, with a short output.
[[nodiscard]] std::vector<pipeline::Difference> differences_of(const TestFiles& test, const Examination& run);

// It is wrong, but in none of its values.
[[nodiscard]] bool is_nearly_right(const TestFiles& test, const Examination& run);

// One for each of the first few kinds of slip, with the line that printed it where that can be told.
[[nodiscard]] std::vector<Diagnosis> slips_in_output(TaskRunner& runner, const FailingProgram& failing);

}  // namespace gavel::explain
