// Runs a manager and the processes of a program side by side, joined by FIFOs as in CMS.
#pragma once

#include <optional>

#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

struct Communicated {
    // That of the first process to fail, if any did, with the time and memory of the most demanding one.
    sandbox::Outcome program;
    std::optional<sandbox::Outcome> manager;  // Empty when it had to be stopped after a process had failed.
};

// Each process has a sandbox and `limits` of its own, and sees only its own two FIFOs. `manager` gets the names of all
// as arguments; its output sink is called on another thread.
[[nodiscard]] Communicated communicate(Workbench& bench, const problems::Communication& rules,
                                       const Executable& program, const sandbox::Limits& limits,
                                       sandbox::Request manager);

}  // namespace gavel::pipeline
