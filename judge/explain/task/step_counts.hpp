// How often each step of a solution runs on one input. Rules that only a statement gives leave traces there: with
// "exactly one exit", the line that finds an exit runs once, and with "every query names an item", the line that finds
// the item runs as often as the one that reads a query.
#pragma once

#include <span>

#include "judge/explain/record/recording.hpp"

namespace gavel::explain {

// One that no test takes.
[[nodiscard]] bool takes_a_new_step(std::span<const StepCounts> tests, const StepCounts& counts);
// The same, or whether it runs steps unequally often that run equally often on every test.
[[nodiscard]] bool departs_from(std::span<const StepCounts> tests, const StepCounts& counts);

}  // namespace gavel::explain
