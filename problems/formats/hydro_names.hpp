// The tests that Hydro finds by their files' names, where its settings list none.
#pragma once

#include <optional>
#include <vector>

#include "problems/formats/foreign.hpp"

namespace gavel::problems::hydro {

struct NamedCase {
    Case test;
    std::optional<int> subtask;  // The 2 of "a2_7.in".
    std::size_t number = 0;      // Its 7.
};

// In the order of their numbers.
[[nodiscard]] std::vector<NamedCase> take_named_cases(Foreign& package);

}  // namespace gavel::problems::hydro
