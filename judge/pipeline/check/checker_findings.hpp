// What a checker's exit status, messages and files mean, by its convention.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "judge/pipeline/faults.hpp"
#include "problems/definition.hpp"

namespace gavel::pipeline {

// A checker that has exited.
struct CheckerRun {
    const sandbox::Outcome& outcome;
    const std::filesystem::path& feedback;  // The folder with the files that it left.
    std::string_view printed;
    double worth = 1;  // Of the test.
};

// Empty when the checker has failed.
[[nodiscard]] std::optional<Finding> checker_finding(const problems::Checker& checker, const CheckerRun& run);

// Lemon's checkers take and give whole points.
[[nodiscard]] double lemon_worth(double worth);

}  // namespace gavel::pipeline
