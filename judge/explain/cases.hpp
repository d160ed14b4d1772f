// Tells whether an input holds several cases, without knowing its format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/explain/task/oracle.hpp"

namespace gavel::explain {

struct Solved {
    std::string input;
    std::string answer;
};

// The most pieces, each one of `parts`, that `whole` can be put together from; 1 if it cannot.
[[nodiscard]] int count_parts(std::string_view whole, const std::vector<std::string>& parts);

// Whether `whole` is two of the `passed` inputs under one count or before one sentinel, and the solution answers each
// of them without regard to the other. A program that fails it then carries something over.
[[nodiscard]] bool is_two_passed_cases(Oracle& oracle, const Solved& whole, const std::vector<Solved>& passed);

}  // namespace gavel::explain
