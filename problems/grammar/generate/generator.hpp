// Writes inputs that a program accepts.
#pragma once

#include <optional>
#include <string>

#include "problems/grammar/grammar.hpp"

namespace gavel::problems::grammar {

struct Generation {
    std::optional<std::string> input;
    bool out_of_steps = false;  // Otherwise, an input is missing because chance never met the rules.
};

[[nodiscard]] Generation generate_input(const Program& program, std::uint64_t seed, Grammar::Size size,
                                        Grammar::Values values);

}  // namespace gavel::problems::grammar
