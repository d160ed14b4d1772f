// The package's accepted C++ solutions, and runnable mutants of them.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/pipeline/explain/lab.hpp"
#include "judge/pipeline/harden/mutation.hpp"

namespace gavel::pipeline {

// A program, and which of the mutants inside it to run; 0 is the program as written.
struct Variant {
    std::shared_ptr<const Executable> program;
    std::size_t number = 0;
};

struct Subject {
    std::string name;
    Sources sources;               // One file, in the standard that compiles it.
    std::vector<Mutation> shared;  // Mutants 1, 2, ... of `original.program`.
    std::vector<Mutation> alone;   // Each needs compiling.
    Variant original;

    [[nodiscard]] const std::string& text() const { return sources.files.begin()->second; }
};

// Empty unless the solution is a single file of C++ that compiles.
[[nodiscard]] std::optional<Subject> prepare_subject(Lab& lab, const problems::Program& solution);

// Empty when the mutant does not compile.
[[nodiscard]] std::optional<Variant> compile_alone(Lab& lab, const Subject& subject, const Mutation& mutation);

struct VariantRun {
    Verdict verdict = Verdict::judge_error;
    std::chrono::milliseconds time{};

    [[nodiscard]] bool fails() const { return verdict != Verdict::accepted && verdict != Verdict::judge_error; }
};

// Under the task's memory limit, and its time limit unless another is given.
[[nodiscard]] VariantRun run_variant(Lab& lab, const Variant& variant, const Specimen& specimen,
                                     std::optional<std::chrono::milliseconds> time = {});

}  // namespace gavel::pipeline
