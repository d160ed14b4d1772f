// The ends of each range: another field, a number from the tests, or a wider one that a teacher has given.
#include <algorithm>
#include <cmath>
#include <limits>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/infer/script.hpp"
#include "problems/grammar/language/value.hpp"
#include "support/strings.hpp"

namespace gavel::problems::grammar {
namespace {

// The bound that can stand in the place of the field's own, since it reaches no further.
std::optional<FieldFacts::Bound> standing_in(const Node& field, bool upper) {
    const FieldFacts& facts = field.facts;
    for (const FieldFacts::Bound& bound : upper ? facts.at_most : facts.at_least) {
        const FieldFacts& other = bound.other->facts;
        if (!field.is_integer() || !bound.other->is_field()) {
            continue;
        }
        const Value reach = Value{upper ? other.generated.high : other.generated.low} + bound.offset;
        constexpr int labels_per_unused = 100;  // Tests seldom name the very last of many.
        const bool is_label =
            upper && field.scope != bound.other->scope &&
            (facts.vertex_of ? bound.other == facts.vertex_of : reach - reach / labels_per_unused <= facts.seen.high);
        if (is_label || (upper ? reach <= facts.seen.high : reach >= facts.seen.low)) {
            return bound;
        }
    }
    return std::nullopt;
}

// Times 10^scale. Statements write 200000 as 2e5 or 2*10^5.
std::optional<std::int64_t> typed_bound(std::string_view typed, std::int64_t scale) {
    constexpr long double rounding_error = 1e-4L;
    const std::string text = replaced(replaced(replaced(typed, " ", ""), "*10^", "e"), "10^", "1e");
    const auto number = parse_number<long double>(text);
    const long double scaled = number.value_or(0) * std::pow(10.0L, scale);
    const bool fits = number && std::abs(scaled) <= std::numeric_limits<std::int64_t>::max() &&
                      std::abs(scaled - std::round(scaled)) < rounding_error;
    return fits ? std::optional<std::int64_t>{std::llround(scaled)} : std::nullopt;
}

// A grid's width, keywords and shapes such as 12:30 have no length to choose.
bool has_free_length(const FieldFacts& facts) {
    return !facts.grid && !equal_bound(facts) && facts.keywords.empty() &&
           (!facts.pattern_bounds_length || !facts.alphabet.empty());
}

// Whether the number is one for that end, and leaves room for the tests.
bool widen_end(Node& node, std::int64_t Interval::* end, std::string_view typed) {
    FieldFacts& facts = node.facts;
    const bool upper = end == &Interval::high;
    const std::int64_t seen = (node.is_loop() ? node.loop.rounds : facts.seen).*end;
    const std::int64_t least = node.is_word()                  ? std::min<std::int64_t>(facts.seen.low, 1)
                               : node.is_loop() || node.counts ? 0
                                                               : std::numeric_limits<std::int64_t>::min();
    const auto given = typed_bound(typed, facts.scale);
    if (!given || *given < least || (upper ? *given < seen || facts.ceiling : *given > seen || facts.floor)) {
        return false;
    }
    if (node.is_loop()) {
        node.loop.rounds.*end = *given;
        return true;
    }
    facts.seen.*end = facts.stated.*end = facts.generated.*end = *given;
    if (node.is_word() && std::exchange(facts.pattern_bounds_length, false)) {
        facts.pattern = facts.alphabet + (facts.seen.low == 0 ? "*" : "+");
    }
    return true;
}

}  // namespace

void find_limiting_fields(Table& table) {
    for (Node* field : table.fields()) {
        // The line that may be the sentinel is read before any rule applies.
        const Node& loop = *field->scope;
        if (!loop.loop.reads_sentinel || std::ranges::count(loop.children[0]->children, field) == 0) {
            field->facts.floor = standing_in(*field, false);
            field->facts.ceiling = standing_in(*field, true);
        }
    }
}

std::set<std::string> widen_bounds(Table& table, const GivenBounds& bounds) {
    const Script names{table, Script::Audience::teacher};
    std::set<std::string> used;
    int loops = 0;
    for (Node* node : table.nodes()) {
        if (node->is_loop() && node->kind != Node::Kind::counted) {
            node->bounds_name = fmt::format("repeats{}", ++loops);
        } else if (node->is_field() && node->kind != Node::Kind::tag &&
                   (!node->is_word() || has_free_length(node->facts))) {
            node->bounds_name = names.name(*node);
        } else {
            continue;
        }
        for (const auto& [suffix, end] : {std::pair{".min", &Interval::low}, std::pair{".max", &Interval::high}}) {
            const auto given = bounds.find(node->bounds_name + suffix);
            if (given != bounds.end() && widen_end(*node, end, given->second)) {
                used.insert(given->first);
            }
        }
    }
    return used;
}

}  // namespace gavel::problems::grammar
