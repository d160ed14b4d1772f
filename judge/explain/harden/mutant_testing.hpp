// Counts the mutants that a task's tests kill.
#pragma once

#include <functional>
#include <vector>

#include "judge/explain/harden/solutions.hpp"

namespace gavel::explain {

struct Mutant {
    enum class Outcome { untried, does_not_compile, killed, survived };

    const MutatedSolution* solution = nullptr;
    const Mutation* mutation = nullptr;
    Variant variant;
    Outcome outcome = Outcome::untried;
};

// Tries the quickest first, until the runner's time ends. A solution that fails a test itself has no mutants.
// `on_progress` is called on any thread.
[[nodiscard]] std::vector<Mutant> try_mutants(
    TaskRunner& runner, const std::vector<MutatedSolution>& solutions, int threads,
    const std::function<void(std::size_t done, std::size_t total)>& on_progress);

}  // namespace gavel::explain
