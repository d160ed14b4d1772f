// Scores every pair of programs. What many of them share counts for little. Code that the teacher gave to everyone
// counts for nothing, and so does library code: what all who use it here have in solutions to two other problems.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "judge/similarity/fingerprint.hpp"

namespace gavel::similarity {

// A pair with this score is worth a look.
inline constexpr double suspicious_score = 0.5;

struct Pair {
    std::size_t a = 0;  // The lower index.
    std::size_t b = 0;
    double score = 0;  // From 0 to 1.
};

struct Ranking {
    std::vector<Pair> pairs;  // Highest first.
    bool too_simple = false;  // Most of the programs hold too little of their own to tell a copy.
};

// The best `most` pairs, or all of them.
[[nodiscard]] Ranking rank(std::span<const Fingerprint> programs, std::optional<std::size_t> most);

// The groups that suspicious pairs join, each in order of index.
[[nodiscard]] std::vector<std::vector<std::size_t>> clusters_of(std::span<const Pair> pairs);

}  // namespace gavel::similarity
