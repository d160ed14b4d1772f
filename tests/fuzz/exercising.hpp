// What must hold of any grammar: it accepts what it generates and shrinks.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <tuple>

#include "problems/grammar/grammar.hpp"

namespace gavel::tests {

inline void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

inline void exercise(const problems::Grammar& grammar, std::uint64_t seed) {
    using Trial = problems::Grammar::Trial;
    const auto input = grammar.generate(seed, problems::Grammar::Size::small);
    if (!input) {
        return;
    }
    require(!grammar.fault_in(*input));
    std::ignore = grammar.describe(*input);
    int attempts = 0;
    std::ignore = grammar.shrink(*input, [&](const std::string& candidate) {
        require(!grammar.fault_in(candidate));
        return ++attempts > 8 ? Trial::stop : attempts % 2 == 0 ? Trial::fails : Trial::passes;
    });
}

}  // namespace gavel::tests
