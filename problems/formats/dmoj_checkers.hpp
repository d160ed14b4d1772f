// DMOJ's `checker` and `interactive` settings: comparisons of its own, programs, and functions in Python.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "problems/formats/foreign.hpp"

namespace gavel::problems::dmoj {

// The flags of the default comparison. Empty for a checker that is a program.
[[nodiscard]] std::optional<std::vector<std::string>> comparison_of(const Setting& checker);

void read_checker(Foreign& package, const Setting& init);

}  // namespace gavel::problems::dmoj
