// Writes inputs that a program accepts.
#pragma once

#include <optional>
#include <string>

#include "problems/grammar/grammar.hpp"

namespace gavel::problems::grammar {

[[nodiscard]] std::optional<std::string> generate_input(const Program& program, std::uint64_t seed, Grammar::Size size);

}  // namespace gavel::problems::grammar
