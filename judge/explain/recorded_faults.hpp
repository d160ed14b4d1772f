// The diagnoses that need a recording of the failing run. Each is a row of `diagnoses`.
#pragma once

#include "judge/explain/diagnoses.hpp"
#include "judge/explain/text/diagnosis.hpp"

namespace gavel::explain {

// A variable that is used before it has a value, where the value that it happened to have explains the failure.
[[nodiscard]] std::optional<Diagnosis> unset_variable(TaskRunner& runner, const FailingProgram& failing);
// The same where that value changes the result, but something else may be wrong too.
[[nodiscard]] std::optional<Diagnosis> unset_variable_among_faults(TaskRunner& runner, const FailingProgram& failing);
// Whether a program that uses such a variable is seen to print something else in another run.
[[nodiscard]] bool varies_between_runs(TaskRunner& runner, const FailingProgram& failing);

[[nodiscard]] std::optional<Diagnosis> endless_loop(TaskRunner& runner, const FailingProgram& failing);

// The values behind an index that is out of bounds, if the run ended on that line and it has only one subscript.
[[nodiscard]] std::optional<Diagnosis> index_past_the_end(const FailingProgram& failing, const Diagnosis& error);

// It found the end of the input, or something else than it asked for, and went on regardless.
[[nodiscard]] std::optional<Diagnosis> failed_read(TaskRunner& runner, const FailingProgram& failing);
// It ended without reading a part of the input on which the answer depends.
[[nodiscard]] std::optional<Diagnosis> unread_input(TaskRunner& runner, const FailingProgram& failing);

// Empty unless the source has that line: a recording is the program's own word.
[[nodiscard]] std::optional<Diagnosis> diagnosis_at(const Source& source, const SourceLine& at, Cause cause,
                                                    Message sentence);

}  // namespace gavel::explain
