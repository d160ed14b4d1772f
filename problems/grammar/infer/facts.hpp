// What holds in every test, about one field or one loop.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::problems::grammar {

struct Node;

struct Interval {
    std::int64_t low = 0, high = 0;
    friend bool operator==(const Interval&, const Interval&) = default;
};

// Of a table of characters or numbers. One row counts as a table too.
struct GridFacts {
    struct Tally {
        std::vector<std::int64_t> values;  // Counted together.
        std::int64_t least;
        std::optional<std::int64_t> most;
    };

    const Node* rows = nullptr;    // The loop over them, if there are several.
    const Node* around = nullptr;  // The loop over all the cells, unless they are the characters of one word.
    std::vector<Tally> tallies;
    std::optional<std::int64_t> border, diagonal, first, last;
    std::optional<std::int64_t> least_off_diagonal;
    std::vector<std::int64_t> never_on_border;
    bool symmetric = false;
};

struct FieldFacts {
    enum class Type { integer, real, word };
    // A field's value (a word's length), or a loop's round from 0, plus the offset.
    struct Bound {
        const Node* other;
        std::int64_t offset;
        std::size_t reached = 0;  // For how many values of the other.
    };
    // A test in Checktestdata, where $0 is the field, $1 and on are `others`, $i is its round and $n the count of
    // rounds.
    struct Rule {
        std::string test;
        std::vector<const Node*> others;
        std::string where;       // A test of when it applies, if not always.
        std::string_view words;  // The same as a sentence about {0}, {1} and on, where the test is hard to read.
    };
    // The values of a loop's rounds add up to at most, or exactly, a field's value or else the constant.
    struct Total {
        const Node* whole;
        std::int64_t constant;
        bool exact;
    };

    Type type = Type::word;
    // Of values times 10^scale, or of lengths: as seen, as stated, and as generated. The last two hide the first.
    Interval seen, stated, generated;
    std::int64_t scale = 0;
    Interval decimals;
    std::string pattern, generated_pattern;  // The second may be empty.
    std::string alphabet;                    // A bracket expression, if the pattern is nothing but a run of it.
    bool pattern_bounds_length = false;
    std::vector<std::string_view> keywords;  // If the pattern is nothing but a choice among them.

    std::vector<Bound> at_most, at_least;
    std::optional<Bound> floor, ceiling;  // Those among them that stand in the place of the stated ends.
    std::vector<Rule> rules;
    bool prime = false;
    const Node* drawn_from = nullptr;
    std::string order;  // How it compares with its value in the round before: "<", ">=" and so on.
    std::optional<Total> total;
    std::optional<GridFacts> grid;
    const Node* vertex_of = nullptr;  // The field that says how many vertices there are.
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
    std::optional<FieldFacts::Bound>
        parent;                       // The field that names the parent of each round plus the offset, in a forest.
    std::optional<StockFacts> stock;  // On a choice.
    bool reads_sentinel = false;      // The first character does not tell the sentinel from a case.
};

}  // namespace gavel::problems::grammar
