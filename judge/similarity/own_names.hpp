// Tells a program's own variables and functions from the words of its language that they are named after.
#pragma once

#include <span>

#include "judge/model/tokens.hpp"

namespace gavel::similarity {

// Where a word such as `sum` or `list` is the program's own name, its text becomes one that no vocabulary holds.
// `partners` pairs the brackets.
void mark_own_names(std::span<Token> tokens, std::span<const std::size_t> partners, Syntax syntax);

}  // namespace gavel::similarity
