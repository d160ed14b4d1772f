// Runs a program and an interactor side by side, each reading what the other writes.
#pragma once

#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

struct Interaction {
    sandbox::Outcome program;
    sandbox::Outcome interactor;
    bool interactor_ended_first = false;
};

// Each sees the end of its input only after the other's end was noted, so which came first is never a race. Neither
// is killed or blocked for writing to one that has gone.
[[nodiscard]] Interaction interact(Workbench& bench, sandbox::Request program, sandbox::Request interactor);

}  // namespace gavel::pipeline
