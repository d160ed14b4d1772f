// Diagnoses that change the source, and speak only if the change helps on the failing input.
#pragma once

#include "judge/explain/diagnoses.hpp"
#include "judge/explain/text/diagnosis.hpp"

namespace gavel::explain {

// A wrong format, a missing `&`, `=` for `==`, a stray `;`, a `return` of `main`, or input that Python keeps as text.
[[nodiscard]] std::optional<Diagnosis> suspect_line(TaskRunner& runner, const FailingProgram& failing);

// One of errors/guesses.hpp, such as a division of whole numbers, if the change makes the output right.
[[nodiscard]] std::optional<Diagnosis> guessed_line(TaskRunner& runner, const FailingProgram& failing);

// The run goes otherwise when the function returns one value there than when it returns another.
[[nodiscard]] std::optional<Diagnosis> missing_return(TaskRunner& runner, const FailingProgram& failing);

// A runtime's `error` in plain words where it is a usual one, or else as it is.
[[nodiscard]] Diagnosis in_plain_words(TaskRunner& runner, const FailingProgram& failing, const Diagnosis& error);

}  // namespace gavel::explain
