// How often each step of a solution runs on one input. Rules that only a statement gives leave traces there: with
// "exactly one exit", the line that finds an exit runs once, and with "every query names an item", the line that finds
// the item runs as often as the one that reads a query.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "judge/explain/record/recording.hpp"
#include "judge/pipeline/compile/sources.hpp"

namespace gavel::explain {

// A C or C++ source that counts its statements and the outcomes of its `if`s, and what has to stand above it.
struct CountingSource {
    std::string preamble;
    std::string text;
};
[[nodiscard]] CountingSource counting_steps(std::string_view source);

// A Python program that counts the lines of this one.
[[nodiscard]] pipeline::Sources counting_lines(const pipeline::Sources& sources);
// The same for functions that a driver calls.
[[nodiscard]] pipeline::Sources counting_called_lines(pipeline::Sources sources);

// The line that such a program ends its standard error with, if it got that far.
[[nodiscard]] std::optional<std::string> step_report_in(std::string_view errors);
[[nodiscard]] StepCounts read_step_counts(std::string_view report);

// One that no test takes.
[[nodiscard]] bool takes_a_new_step(std::span<const StepCounts> tests, const StepCounts& counts);
// The same, or whether it runs steps unequally often that run equally often on every test.
[[nodiscard]] bool departs_from(std::span<const StepCounts> tests, const StepCounts& counts);

}  // namespace gavel::explain
