// New inputs from the samples' own lines and words, which a statement often gives a meaning that chance never meets.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "problems/grammar/grammar.hpp"

namespace gavel::explain {

// The input with a few of its lines or words replaced by ones from the samples, each only if the grammar could
// generate the result. The same for the same seed.
[[nodiscard]] std::string remix(std::string input, std::span<const std::string> samples,
                                const problems::Grammar& grammar, std::uint64_t seed);

}  // namespace gavel::explain
