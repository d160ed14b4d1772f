// The package's accepted C++ solutions, and runnable mutants of them.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/explain/task/task_runner.hpp"
#include "judge/explain/text/mutation.hpp"

namespace gavel::explain {

struct MutatedSolution {
    std::string name;
    Sources sources;               // One file, in the standard that compiles it.
    std::vector<Mutation> shared;  // Mutants 1, 2, ... of `original.program`.
    std::vector<Mutation> alone;   // Each needs compiling.
    Variant original;

    [[nodiscard]] const std::string& text() const { return sources.files.begin()->second; }
};

// Empty unless the solution is a single file of C++ that compiles.
[[nodiscard]] std::optional<MutatedSolution> mutate_solution(TaskRunner& runner, const problems::Program& program);

// Empty when the mutant does not compile.
[[nodiscard]] std::optional<Variant> compile_alone(TaskRunner& runner, const MutatedSolution& solution,
                                                   const Mutation& mutation);

}  // namespace gavel::explain
