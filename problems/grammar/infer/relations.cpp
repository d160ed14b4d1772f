#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <ranges>
#include <set>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/value.hpp"
#include "support/refusal.hpp"

namespace gavel::problems::grammar {
namespace {

using Bound = FieldFacts::Bound;

// A field is compared with so many of those before it: half at the start, where the sizes are, and half beside it.
constexpr std::size_t most_compared = 16;
// Fewer sums fit a bound, or share a parity, by chance.
constexpr std::size_t least_sums = 6, least_sums_for_parity = 10;
// Values from a narrower range, or single letters, are all in any long list.
constexpr std::int64_t narrowest_source = 10, shortest_source_word = 2;
// Fields of one kind have ranges within this factor of each other.
constexpr double most_unlike_ranges = 4;

// The differences between two fields over all rows. Only an offset of one makes a rule, so 2 stands for any more.
struct Differences {
    std::int64_t least = std::numeric_limits<std::int64_t>::max(), most = std::numeric_limits<std::int64_t>::min();
    bool zero = false;
};

// Of the field less the other. Stops once no relation is left.
Differences differences(const Node& field, const Node& other, bool nested, bool seek_zero) {
    Differences found;
    for (std::size_t row = 0; row < field.values.size(); ++row) {
        const std::int64_t a = field.values[row],
                           b = other.values[nested ? field.scope->row_in(other.scope, row) : row];
        const std::int64_t difference = a == b ? 0 : a > b ? (a - 1 == b ? 1 : 2) : (a + 1 == b ? -1 : -2);
        found = {std::min(found.least, difference), std::max(found.most, difference), found.zero || a == b};
        if (found.least < 0 && found.most > 1 && (found.zero || !seek_zero)) {
            break;
        }
    }
    return found;
}

bool has_bound(const std::vector<Bound>& bounds, const Node& other) {
    return std::ranges::count(bounds, &other, &Bound::other) > 0;
}

bool is_constant(const Node& field) {
    return field.facts.seen.low == field.facts.seen.high;
}

bool is_real(const Node& field) {
    return field.facts.type == FieldFacts::Type::real;
}

// Loops that run side by side, as for a list of starts and then a list of ends.
bool are_parallel(const Node& a, const Node& b) {
    return a.kind == Node::Kind::counted && b.kind == Node::Kind::counted && a.scope == b.scope &&
           a.counter == b.counter && a.loop.rounds.high <= longest_array && a.owners == b.owners;
}

// Their rows must correspond. Between ranges that do not meet, a rule would add nothing.
bool are_comparable(const Node& field, const Node& other) {
    const Interval own = field.facts.seen, others = other.facts.seen;
    return field.kind != Node::Kind::tag && other.kind != Node::Kind::tag && is_real(field) == is_real(other) &&
           (field.scope->is_within(other.scope) || are_parallel(*field.scope, *other.scope)) &&
           (is_real(field) || (own.high >= others.low && own.low <= others.high));
}

// Finds whether the field always equals an earlier one, stays below or above it, or differs from it.
void compare(const Table& table, Node& field, const Node& other) {
    FieldFacts& facts = field.facts;
    const bool nested = field.scope->is_within(other.scope), beside = field.scope == other.scope || !nested;
    const bool lengths = field.is_word() || other.is_word();
    const auto [least, most, zero] = differences(field, other, nested, beside);
    // A word is shorter than most numbers by chance, so its length has to vary and to reach the bound.
    // A call has few arguments, so one that could be a place in its text is taken for that.
    const bool may_be_place = table.layout().known && beside && field.is_integer() && facts.seen.low >= 0;
    const bool upper_is_likely =
        !lengths || may_be_place ||
        (most >= -1 && !is_constant(field) && other.facts.seen.high > 1 && (other.is_word() || !other.counts));
    // Values are mostly larger than a count by chance, so one from further out has to be reached, and be no count.
    const bool lower_is_likely =
        lengths ? field.is_word() && other.is_word() && beside : beside || (least <= 1 && !other.counts);

    if (least == most && std::abs(least) <= 1 && !is_real(field)) {
        if (!is_constant(field) || field.is_word()) {
            facts.at_most.push_back({&other, least});
            facts.at_least.push_back({&other, least});
        }
    } else if (most <= 0 && upper_is_likely) {
        facts.at_most.push_back({&other, is_real(field) ? 0 : std::max<std::int64_t>(most, -1)});
    } else if (least >= 0 && lower_is_likely) {
        facts.at_least.push_back({&other, is_real(field) ? 0 : std::min<std::int64_t>(least, 1)});
    } else if (!zero && !lengths && are_alike(field, other)) {
        facts.rules.push_back({"$0 != $1", {&other}});
    }
}

// For how many values of an outer field some row meets the bound exactly.
std::size_t times_reached(const Node& field, const Bound& bound) {
    std::size_t times = 0;
    for (std::size_t row = 0, last = bound.other->values.size(); row < field.values.size(); ++row) {
        const std::size_t owner = field.scope->row_in(bound.other->scope, row);
        if (owner != last && Value{field.values[row]} - bound.offset == bound.other->values[owner]) {
            last = owner;
            ++times;
        }
    }
    return times;
}

// A size bounds any value that happens to be small in the small tests. A true bound is reached often, or the values
// grow with it. Puts the likeliest first.
void drop_chance_bounds(Node& field) {
    auto& bounds = field.facts.at_most;
    const bool has_own_range = field.is_integer() && !equal_bound(field.facts);
    const auto is_outer = [&](const Bound& bound) {
        return has_own_range && field.scope != bound.other->scope && field.is_within(bound.other->scope);
    };
    std::size_t most = 0;
    for (Bound& bound : bounds | std::views::filter(is_outer)) {
        bound.reached = times_reached(field, bound);
        most = std::max(most, bound.reached);
    }
    std::erase_if(bounds, [&](const Bound& bound) {
        const bool grows = field.facts.seen.high >= bound.other->facts.seen.high / most_slack;
        return is_outer(bound) && (bound.reached * 2 < most || (bound.reached < least_evidence && !grows));
    });
    std::ranges::sort(bounds, {}, [](const Bound& bound) { return std::pair{~bound.reached, bound.other->places[0]}; });
}

// A constant bound on the sum of two neighbours, or its parity.
void find_sum_rules(Node& field, const Node& partner, const std::vector<std::int64_t>& sums) {
    auto& rules = field.facts.rules;
    const Interval own = field.facts.seen, other = partner.facts.seen;
    const std::int64_t least = std::ranges::min(sums), most = std::ranges::max(sums);
    // A bound that chance has set is seldom reached twice.
    const auto is_sharp = [&](std::int64_t sum) {
        return is_unremarkable(sum) && std::ranges::count(sums, sum) >= least_evidence;
    };
    // As in "not both 0". If the two must differ, that explains one above their least values already.
    const bool may_differ =
        has_bound(field.facts.at_least, partner) || has_bound(field.facts.at_most, partner) || !rules.empty();
    const std::int64_t lowest = own.low + other.low;
    if (least > lowest + (may_differ ? 1 : 0) && least <= lowest + 2 && own.low >= 0 && is_sharp(least)) {
        rules.push_back({fmt::format("$0 >= {} - $1", least), {&partner}});
    }
    // Two that share out a whole each come near it alone.
    const bool shared_out = most < own.high + other.high - 1 && most <= std::max(own.high, other.high) * 3 / 2;
    if (shared_out && is_sharp(most) && !field.counts && !partner.counts) {
        rules.push_back({fmt::format("$0 <= {} - $1", most), {&partner}});
    }
    const auto have_one_parity = [](const std::vector<std::int64_t>& values) {
        return std::ranges::all_of(values, [&](std::int64_t value) { return (value - values[0]) % 2 == 0; });
    };
    if (sums.size() >= least_sums_for_parity && have_one_parity(sums) && !have_one_parity(field.values)) {
        rules.push_back({least % 2 == 0 ? "($1 + $0) % 2 == 0" : "($1 + $0) % 2 != 0",
                         {&partner},
                         {},
                         least % 2 == 0 ? translatable("{1} + {0} is even.") : translatable("{1} + {0} is odd.")});
    }
}

// Two neighbours whose sum a size bounds, as a start and a length, counted from 0 or from 1.
void find_sum_within(Node& field, const Node& partner, const std::vector<std::int64_t>& sums, const Node& size) {
    if (!size.is_integer() || &size == &partner || !field.is_within(size.scope) ||
        !has_bound(field.facts.at_most, size) || !has_bound(partner.facts.at_most, size)) {
        return;
    }
    std::int64_t excess = -1;
    for (std::size_t row = 0; row < sums.size() && excess <= 1; ++row) {
        excess = std::max(excess, (Value{sums[row]} - size.values[field.scope->row_in(size.scope, row)]).clamped());
    }
    if (excess == 0 || excess == 1) {
        field.facts.rules.push_back({excess == 0 ? "$0 <= $2 - $1" : "$0 <= $2 + 1 - $1", {&partner, &size}});
    }
}

void find_sum(Node& field, const Node& partner, std::span<Node* const> earlier) {
    const auto is_summand = [](const Node& part) {
        return part.is_integer() && !is_constant(part) && part.facts.seen.low >= -widest_summand &&
               part.facts.seen.high <= widest_summand;
    };
    if (!is_summand(field) || !is_summand(partner) || field.values.size() < least_sums || equal_bound(field.facts)) {
        return;
    }
    std::vector<std::int64_t> sums;
    std::ranges::transform(field.values, partner.values, std::back_inserter(sums), std::plus{});
    find_sum_rules(field, partner, sums);
    for (const Node* size : earlier) {
        find_sum_within(field, partner, sums, *size);
    }
}

// Queries that name only what an earlier list holds.
void find_source(const Table& table, Node& field, Node& list) {
    const Node& loop = *list.scope;
    const auto [low, high] = list.facts.seen;
    const bool follows_list = loop.is_loop() && !field.scope->is_within(&loop) && field.scope->is_within(loop.scope);
    const bool has_few_values = field.is_word() ? high < shortest_source_word
                                                : !field.facts.at_most.empty() || Value{high} - low < narrowest_source;
    // The lists of calls are too short to hold every value.
    const bool may_be_chance = field.values.size() < least_evidence || (has_few_values && !table.layout().known);
    if (!follows_list || may_be_chance || list.kind == Node::Kind::tag || field.counts ||
        field.facts.type != list.facts.type) {
        return;
    }
    const Instances instances = loop.instances();
    std::vector<std::uint64_t> keys;
    for (std::size_t row = 0, known = instances.size(); row < field.values.size(); ++row) {
        if (const std::size_t owner = field.scope->row_in(loop.scope, row); owner != std::exchange(known, owner)) {
            keys.clear();
            for (std::size_t item = instances[owner].begin; item < instances[owner].end; ++item) {
                keys.push_back(key_of(table, list, item));
            }
            std::ranges::sort(keys);
        }
        if (std::ssize(keys) > longest_array || !std::ranges::binary_search(keys, key_of(table, field, row))) {
            return;
        }
    }
    field.facts.drawn_from = &list;
}

// A height and a width whose product stays far below that of their largest values.
void find_product(Table& table, Node& inner) {
    const auto is_size = [](const Node* size) { return size && size->is_field(); };
    const Node* other = inner.scope->counter;
    const auto length = inner.is_word() ? equal_bound(inner.facts) : std::nullopt;
    const Node* size = length ? length->other : inner.counter;
    if (!is_size(other) || !is_size(size) || other == size || other->scope != size->scope || !size->is_integer()) {
        return;
    }
    std::int64_t most = 0;
    for (std::size_t row = 0; row < size->values.size(); ++row) {
        most = std::max(most, size->values[row] * other->values[row]);
    }
    if (most >= least_large && most < size->facts.seen.high * other->facts.seen.high / 2) {
        const std::vector<Node*> fields = table.fields();
        Node& later = **std::find_if(fields.rbegin(), fields.rend(),
                                     [&](const Node* field) { return field == size || field == other; });
        later.facts.rules.push_back({fmt::format("$1 * $0 <= {}", most), {&later == size ? other : size}});
    }
}

}  // namespace

std::uint64_t key_of(const Table& table, const Node& field, std::size_t row) {
    return field.is_word() ? std::hash<std::string_view>{}(table.word(field, row))
                           : static_cast<std::uint64_t>(field.values[row]);
}

std::optional<Bound> equal_bound(const FieldFacts& facts) {
    for (const Bound& bound : facts.at_most) {
        if (has_bound(facts.at_least, *bound.other)) {
            return bound;
        }
    }
    return std::nullopt;
}

std::vector<const Node*> mentioned_by(const Node& node) {
    std::vector<const Node*> others;
    for (const auto* bounds : {&node.facts.at_most, &node.facts.at_least}) {
        std::ranges::transform(*bounds, std::back_inserter(others), &Bound::other);
    }
    for (const FieldFacts::Rule& rule : node.facts.rules) {
        others.insert(others.end(), rule.others.begin(), rule.others.end());
    }
    if (node.facts.drawn_from) {
        others.push_back(node.facts.drawn_from);
    }
    if (node.loop.graph) {
        others.push_back(node.loop.graph->from);
    }
    return others;
}

bool are_alike(const Node& a, const Node& b) {
    const auto size = [](const Node& field) {
        return (Value{field.facts.seen.high} - field.facts.seen.low + 1).real() / std::pow(10, field.facts.scale);
    };
    return (a.scope == b.scope || are_parallel(*a.scope, *b.scope)) && a.facts.type == b.facts.type && !a.counts &&
           !b.counts && size(a) <= most_unlike_ranges * size(b) && size(b) <= most_unlike_ranges * size(a);
}

Node* partner_of(Table& table, const Node& field) {
    const std::vector<Node*> fields = table.fields();
    const auto own = std::ranges::find(fields, &field);
    Node* before = own == fields.begin() ? nullptr : own[-1];
    return before && (before->scope == field.scope || are_parallel(*before->scope, *field.scope)) ? before : nullptr;
}

void find_relations(Table& table) {
    const std::vector<Node*> fields = table.fields();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if ((j < most_compared / 2 || i - j <= most_compared / 2) && are_comparable(*fields[i], *fields[j])) {
                compare(table, *fields[i], *fields[j]);
            }
        }
        drop_chance_bounds(*fields[i]);
        if (const Node* partner = partner_of(table, *fields[i])) {
            find_sum(*fields[i], *partner, std::span{fields}.first(i));
        }
        for (std::size_t j = 0; j < std::min(i, most_compared) && !fields[i]->facts.drawn_from; ++j) {
            find_source(table, *fields[i], *fields[j]);
        }
    }
    for (Node* field : fields) {
        const auto sizes_it = [&](const Node* other) {
            return other->scope != field->scope && !other->facts.at_most.empty() &&
                   other->facts.at_most[0].other == field;
        };
        // A width, or a number of vertices, is no more secret than a count.
        if (field->facts.seen.high <= longest_array && std::ranges::any_of(fields, sizes_it)) {
            field->facts.stated = field->facts.generated = field->facts.seen;
        }
    }
    for (Node* node : table.nodes()) {
        if (node->scope) {
            find_product(table, *node);
        }
    }
}

}  // namespace gavel::problems::grammar
