// How far one word is from another.
#pragma once

#include <cstddef>
#include <string_view>

namespace gavel {

// The fewest letters to add, drop, replace or swap with a neighbour. It takes the product of the lengths in steps.
[[nodiscard]] std::size_t typos_between(std::string_view one, std::string_view other);

// Whether a slip of the fingers explains the difference, which letter case is no part of.
[[nodiscard]] bool is_misspelling(std::string_view typed, std::string_view meant);

}  // namespace gavel
