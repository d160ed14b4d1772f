// The steps that fill in a table's facts, in the order in which they run. They throw Refused where no grammar fits.
#pragma once

#include "problems/grammar/infer/table.hpp"
#include "problems/grammar/inference.hpp"

namespace gavel::problems::grammar {

// Each field's type, values and range.
void find_ranges(Table& table);
// Whether some rows turned out to start with a tag. If so the layout has changed, and the table must be made anew.
[[nodiscard]] bool find_tags(Table& table);
// Tests of calls are few and written by hand, so their shortest list or text, and their decimals, are seldom a rule.
void allow_short_values(Table& table);
// How many rounds each loop has, and how it ends.
void find_endings(Table& table);
// How fields bound each other.
void find_relations(Table& table);
void find_patterns(Table& table);
// Three numbers that are the sides of a triangle, or a date.
void find_triples(Table& table);
// What holds between the rounds of a loop.
void find_lists(Table& table);
void find_graphs(Table& table);
void find_grids(Table& table);
// Which fields take the place of another's own bounds.
void find_limiting_fields(Table& table);
// Names the bounds that a teacher may widen, and widens them. Returns the keys of those that it used.
[[nodiscard]] std::set<std::string> widen_bounds(Table& table, const GivenBounds& bounds);

[[nodiscard]] std::string as_checktestdata(Table& table);
[[nodiscard]] std::vector<InputRule> in_words(Table& table);

// Arrays must fit in a grammar's memory.
constexpr std::int64_t longest_array = 1'000'000;

// Something that is seen once or twice may be chance.
constexpr int least_evidence = 3;
// Smaller numbers tell nothing of a test, and no author bounds a smaller sum or product for the sake of time.
constexpr std::int64_t least_large = 1000;
// Two values up to this can be added without overflow.
constexpr std::int64_t widest_summand = std::int64_t{1} << 60;
// Values that a size bounds grow with it, to at least one part in so many.
constexpr std::int64_t most_slack = 20;

// Small, or beside a round number or a power of two: such a number tells nothing of a test.
[[nodiscard]] bool is_unremarkable(std::int64_t number);

// The nodes whose values its rules use.
[[nodiscard]] std::vector<const Node*> mentioned_by(const Node& node);

// Whether two fields could be coordinates of one point, or otherwise of one kind.
[[nodiscard]] bool are_alike(const Node& a, const Node& b);

// The field just before this one, if their rows correspond.
[[nodiscard]] Node* partner_of(Table& table, const Node& field);

// The distinct words of a field, if they are a few that recur.
struct Vocabulary {
    std::vector<std::string_view> quotable;  // A sample shows them, or they are no secret of one test.
    std::size_t withheld = 0;
};
[[nodiscard]] std::optional<Vocabulary> vocabulary_of(const Table& table, const Node& field);

// The same for equal values, and almost never otherwise.
[[nodiscard]] std::uint64_t key_of(const Table& table, const Node& field, std::size_t row);

// The bound that a field's value, or a word's length, always equals.
[[nodiscard]] std::optional<FieldFacts::Bound> equal_bound(const FieldFacts& facts);

}  // namespace gavel::problems::grammar
