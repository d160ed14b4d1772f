// Runs a failing program again under other conditions, to learn more than its verdict.
#pragma once

#include <optional>

#include "judge/pipeline/explain/reports.hpp"
#include "judge/pipeline/explain/shrinking.hpp"

namespace gavel::pipeline {

// From a build with the language's sanitizers or, without any, from the traceback of the witnessed run.
[[nodiscard]] std::optional<Diagnosis> diagnose_fault(Lab& lab, const Source& source, const Executable& program,
                                                      const Witness& witness);

// Whether the program comes to rest when the input stays open instead of ending.
[[nodiscard]] bool waits_for_more(Lab& lab, const Executable& program, const Specimen& specimen);

// Where the program is after a moment of running; 0 when that cannot be told.
[[nodiscard]] int spinning_line(Lab& lab, const Source& source, const Executable& program, const Specimen& specimen);

// The name under which a submission is compiled.
[[nodiscard]] inline std::string file_name_for(const config::Language& language) {
    return "main" + language.extensions.front();
}

}  // namespace gavel::pipeline
