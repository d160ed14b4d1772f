// What holds in every test, about one field or one loop.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gavel::problems::grammar {

struct Node;

struct Interval {
    std::int64_t low = 0, high = 0;
    friend bool operator==(const Interval&, const Interval&) = default;
};

// Of a table of characters or numbers. A row of characters counts as a table too.
struct GridFacts {
    struct Tally {
        std::int64_t value;
        std::int64_t least;
        std::optional<std::int64_t> most;
    };

    const Node* rows = nullptr;  // The loop over them, if there are several.
    std::vector<Tally> tallies;
    std::optional<std::int64_t> border, diagonal, first, last;
    std::optional<std::int64_t> least_off_diagonal;
    bool symmetric = false;
};

struct FieldFacts {
    enum class Type { integer, real, word };
    // A field's value (a word's length), or a loop's round from 0, plus the offset.
    struct Bound {
        const Node* other;
        std::int64_t offset;
    };
    struct Limit {
        const Node* other;
        std::int64_t most;
    };

    Type type = Type::word;
    // Of values times 10^scale, or of lengths: as seen, as stated, and as generated. The last two hide the first.
    Interval seen, stated, generated;
    std::int64_t scale = 0;
    Interval decimals;
    std::string pattern, generated_pattern;  // The second may be empty.
    std::string alphabet;                    // A bracket expression, if the pattern is nothing but a run of it.
    bool pattern_bounds_length = false;

    std::vector<Bound> at_most, at_least;
    const Node* differs_from = nullptr;
    const Node* drawn_from = nullptr;
    std::string order;  // How it compares with its value in the round before: "<", ">=" and so on.
    std::optional<std::int64_t> parity, most_total;
    std::optional<Limit> product;
    std::vector<std::int64_t> only;
    bool never_zero = false;
    std::optional<GridFacts> grid;
    bool is_vertex = false;
    bool is_array = false;  // Its values are needed after their round.
};

struct GraphFacts {
    const Node *from, *to, *vertices;
    std::int64_t first;  // The number of the first vertex.
    bool simple, forest, connected, ends_connected, acyclic;
};

// Of commands that fill and empty a container.
struct StockFacts {
    std::size_t adds;  // Tags, by their place.
    std::optional<std::size_t> removes;
    std::vector<std::size_t> need_some;
};

struct LoopFacts {
    Interval rounds;
    std::vector<std::vector<const Node*>> unique;
    std::optional<GraphFacts> graph;
    std::optional<StockFacts> stock;  // On a choice.
    bool reads_sentinel = false;      // The first character does not tell the sentinel from a case.
};

}  // namespace gavel::problems::grammar
