// Finds the parts of a program that say nothing about how it solves its problem.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/model/tokens.hpp"

namespace gavel::similarity {

// For each bracket the index of its partner, and for any other token, or a bracket without one, its own.
[[nodiscard]] std::vector<std::size_t> partners_of(std::span<const Token> tokens);

// Without imports, functions that are never called or that only read input, and variables that are never used.
// `called` names the functions that tests call.
[[nodiscard]] std::vector<Token> live_tokens(std::string_view source, Syntax syntax,
                                             std::span<const std::string> called);

}  // namespace gavel::similarity
