// POSIX extended regular expressions. The libraries' own hide their tree, from which strings are generated, and
// neither bound their work nor their stack.
#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/grammar/language/budget.hpp"

namespace gavel::problems::grammar {

struct Pattern {
    enum class Kind { character, sequence, choice, repeat, start, end };
    using Characters = std::bitset<256>;
    static constexpr std::size_t unbounded = std::size_t{1} << 31;

    Kind kind = Kind::sequence;
    Characters characters;
    std::string printable;  // The characters to generate, the plainest first.
    std::vector<Pattern> parts;
    std::size_t least = 0, most = 0;        // Of repetitions.
    std::size_t shortest = 0, longest = 0;  // Of the text matched.

    // Throws Refused.
    [[nodiscard]] static Pattern parse(std::string_view expression);
    // The length of the longest prefix that matches.
    [[nodiscard]] std::optional<std::size_t> match(std::string_view text, Budget& budget) const;
};

}  // namespace gavel::problems::grammar
