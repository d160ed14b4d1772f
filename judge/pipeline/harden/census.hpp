// Counts the mutants that a task's tests kill.
#pragma once

#include <functional>
#include <vector>

#include "judge/pipeline/harden/subjects.hpp"

namespace gavel::pipeline {

struct Mutant {
    enum class Fate { untried, stillborn, killed, survived };

    const Subject* subject = nullptr;
    const Mutation* mutation = nullptr;
    Variant variant;
    Fate fate = Fate::untried;
};

// Tries the quickest first, until the lab's time ends. A subject that fails a test itself has no mutants.
// `on_progress` is called on any thread.
[[nodiscard]] std::vector<Mutant> try_mutants(
    Lab& lab, const std::vector<Subject>& subjects, int threads,
    const std::function<void(std::size_t done, std::size_t total)>& on_progress);

}  // namespace gavel::pipeline
