// Edits that take a part out of an input and keep the rest consistent.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "problems/grammar/language/reader.hpp"

namespace gavel::problems::grammar {

struct Edit {
    Trace::Span span;
    std::string text;
};

// An edit that overlaps an earlier or wider one is left out.
[[nodiscard]] std::string edited(std::string_view input, std::vector<Edit> edits);

// Items of which there can be fewer, with all that depends on their number.
struct Dimension {
    TokenId counter = no_token;  // The token that says how many.
    std::size_t extent = 0;
    std::vector<const Trace::Loop*> loops;
    std::vector<TokenId> strings;  // With a character for each item.
    std::vector<TokenId> labels;   // Numbers that are at most the counter, so may name items.
};

// Outermost first.
[[nodiscard]] std::vector<Dimension> dimensions_of(std::string_view input, const Trace& trace);

// What becomes of the labels when items go.
enum class Relabel {
    by_position,  // A label names the item at that position: rows that name a lost item go too.
    by_value,     // The labels in the lost rows go: an edge is contracted, or a permutation closes up.
    clamp,        // Labels are amounts, and are only kept within their range.
};

// The input without the items from `first` up to `last`. The grammar may still refuse it.
[[nodiscard]] std::string without_items(std::string_view input, const Trace& trace, const Dimension& dimension,
                                        std::size_t first, std::size_t last, Relabel relabel);

}  // namespace gavel::problems::grammar
