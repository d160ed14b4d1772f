// Runs a failing program again under other conditions, to learn more than its verdict.
#pragma once

#include <optional>

#include "judge/explain/shrinking.hpp"
#include "judge/explain/text/reports.hpp"

namespace gavel::explain {

// From a build with the language's sanitizers or, without any, from the traceback of the witnessed run.
[[nodiscard]] std::optional<Diagnosis> diagnose_fault(TaskRunner& runner, const Source& source,
                                                      const Executable& program, const Failure& failure);

// Whether the program comes to rest when the input stays open instead of ending.
[[nodiscard]] bool waits_for_more(TaskRunner& runner, const Executable& program, const TestFiles& test);

// Where the program is after a moment of running; 0 when that cannot be told.
[[nodiscard]] int spinning_line(TaskRunner& runner, const Source& source, const Executable& program,
                                const TestFiles& test);

// The name under which a submission is compiled.
[[nodiscard]] inline std::string file_name_for(const config::Language& language) {
    return "main" + language.extensions.front();
}

}  // namespace gavel::explain
