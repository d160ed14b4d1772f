// Runs a program and an interactor side by side, each reading what the other writes.
#pragma once

#include <functional>
#include <string_view>

#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

struct Interaction {
    sandbox::Outcome program;
    bool interactor_ended_first = false;
};

// Hears all that is said, one call at a time, before the other side does.
using Listener = std::function<void(bool by_program, std::string_view words)>;

// Each sees the end of its input only after the other's end was noted, so which came first is never a race. Neither
// is killed or blocked for writing to one that has gone. `is_final` is called, on another thread, when the interactor
// ends; if it says so, the program is stopped.
[[nodiscard]] Interaction interact(Workbench& bench, sandbox::Request program, sandbox::Request interactor,
                                   const std::function<bool(const sandbox::Outcome&)>& is_final,
                                   const Listener& listener = {});

}  // namespace gavel::pipeline
