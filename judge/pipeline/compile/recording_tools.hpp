// What makes a program record its own run. The recorders are in config/programs/recorder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/languages.hpp"
#include "judge/pipeline/cache.hpp"
#include "sandbox/slot.hpp"

namespace gavel::pipeline {

// What a run can tell. In C and C++, recording needs the sanitizers' profile.
enum class Recorded { nothing, lines, variables };

struct RecordingTools {
    const config::Language* maker = nullptr;  // Its prepared files take the place of the language's.
    config::Words flags;                      // For the compiler.
    config::Words launcher;                   // Goes before the last word of the command that runs the program.
};

// For the source files of these names. Empty when the language has no recorder, or this machine cannot build it.
[[nodiscard]] std::optional<RecordingTools> recording_tools(const config::Language& language, Recorded recorded,
                                                            const std::vector<std::string>& files, const Cache& cache,
                                                            sandbox::Slot& slot);

}  // namespace gavel::pipeline
