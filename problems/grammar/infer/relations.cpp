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

// A field is compared with so many of those before it.
constexpr std::size_t most_compared = 16;

struct Differences {
    std::int64_t least = std::numeric_limits<std::int64_t>::max(), most = std::numeric_limits<std::int64_t>::min();
    bool zero = false;
};

// Of the field less `other(row)`, cut off at two either way. Stops once no relation is left.
template <typename Other>
Differences differences(const Node& field, const Other& other, bool seek_zero) {
    Differences found;
    for (std::size_t row = 0; row < field.values.size(); ++row) {
        const std::int64_t a = field.values[row], b = other(row);
        const std::int64_t difference = a == b ? 0 : a > b ? 1 + (a - 1 > b) : -1 - (a + 1 < b);
        found = {std::min(found.least, difference), std::max(found.most, difference), found.zero || a == b};
        if (found.least < 0 && found.most > 1 && (found.zero || !seek_zero)) {
            break;
        }
    }
    return found;
}

// Loops that run side by side, as for a list of starts and then a list of ends.
bool are_parallel(const Node& a, const Node& b) {
    return a.kind == Node::Kind::counted && b.kind == Node::Kind::counted && a.scope == b.scope &&
           a.counter == b.counter && a.loop.rounds.high <= longest_array && a.owners == b.owners;
}

void compare(Node& field, const Node& other) {
    FieldFacts& facts = field.facts;
    const bool nested = field.scope->is_within(other.scope), beside = field.scope == other.scope || !nested;
    const bool reals = facts.type == FieldFacts::Type::real;
    if (field.kind == Node::Kind::tag || other.kind == Node::Kind::tag ||
        reals != (other.facts.type == FieldFacts::Type::real) ||
        (!nested && !are_parallel(*field.scope, *other.scope)) ||
        (!reals && (facts.seen.high < other.facts.seen.low || facts.seen.low > other.facts.seen.high))) {
        return;
    }
    const bool lengths = field.is_word() || other.is_word();
    const auto [least, most, zero] = differences(
        field, [&](std::size_t row) { return other.values[nested ? field.scope->row_in(other.scope, row) : row]; },
        beside);

    const bool fixed = facts.seen.low == facts.seen.high;
    if (least == most && std::abs(least) <= 1 && !reals) {
        if (!fixed || field.is_word()) {
            facts.at_most.push_back({&other, least});
            facts.at_least.push_back({&other, least});
        }
    } else if (most <= 0 && (!lengths || (most >= -1 && !fixed && other.facts.seen.high > 1 &&
                                          (other.is_word() || !other.counts)))) {
        facts.at_most.push_back({&other, reals ? 0 : std::max<std::int64_t>(most, -1)});
    } else if (least >= 0 &&
               (lengths ? field.is_word() && other.is_word() && beside : beside || (least <= 1 && !other.counts))) {
        facts.at_least.push_back({&other, reals ? 0 : std::min<std::int64_t>(least, 1)});
    } else if (!zero && !lengths && are_alike(field, other)) {
        facts.rules.push_back({"$0 != $1", {&other}});
    }
}

// A size bounds any value that happens to be small in the small tests. A true bound is reached often, or the values
// grow with it. Puts the likeliest first.
void drop_chance_bounds(Node& field) {
    auto& bounds = field.facts.at_most;
    const auto is_outer = [&](const FieldFacts::Bound& bound) {
        return field.is_integer() && field.scope != bound.other->scope && field.is_within(bound.other->scope) &&
               !equal_bound(field.facts);
    };
    std::size_t most = 0;
    for (FieldFacts::Bound& bound : bounds | std::views::filter(is_outer)) {
        for (std::size_t row = 0, last = bound.other->values.size(); row < field.values.size(); ++row) {
            const std::size_t owner = field.scope->row_in(bound.other->scope, row);
            bound.reached += Value{field.values[row]} - bound.offset == bound.other->values[owner] &&
                             std::exchange(last, owner) != owner;
        }
        most = std::max(most, bound.reached);
    }
    auto kept = bounds;
    std::erase_if(kept, [&](const FieldFacts::Bound& bound) {
        const bool grows = field.facts.seen.high >= bound.other->facts.seen.high / 20;
        return is_outer(bound) && (bound.reached * 2 < most || (bound.reached < 3 && !grows));
    });
    std::ranges::sort(kept, {},
                      [](const FieldFacts::Bound& bound) { return std::pair{~bound.reached, bound.other->places[0]}; });
    bounds = std::move(kept);
}

// The sum of two neighbours: bounded, as a start and a length are by a size, or of one parity.
void find_sum(Node& field, const Node& partner, std::span<Node* const> earlier) {
    constexpr std::int64_t widest = std::int64_t{1} << 60;
    const Interval own = field.facts.seen, other = partner.facts.seen;
    if (!field.is_integer() || !partner.is_integer() || std::max(own.high, other.high) > widest ||
        std::min(own.low, other.low) < -widest || field.values.size() < 6 || own.low == own.high ||
        other.low == other.high || equal_bound(field.facts)) {
        return;
    }
    std::vector<std::int64_t> sums;
    std::ranges::transform(field.values, partner.values, std::back_inserter(sums), std::plus{});
    auto& rules = field.facts.rules;
    const auto [least, most] = std::ranges::minmax(sums);
    // A bound that chance has set is seldom reached twice.
    const auto is_sharp = [&](std::int64_t sum) { return is_unremarkable(sum) && std::ranges::count(sums, sum) >= 3; };
    const bool ordered = std::ranges::count(field.facts.at_least, &partner, &FieldFacts::Bound::other) +
                                 std::ranges::count(field.facts.at_most, &partner, &FieldFacts::Bound::other) >
                             0 ||
                         !rules.empty();
    if (least > own.low + other.low + ordered && least <= own.low + other.low + 2 && own.low >= 0 && is_sharp(least)) {
        rules.push_back({fmt::format("$0 >= {} - $1", least), {&partner}});
    }
    if (most < own.high + other.high - 1 && most <= std::max(own.high, other.high) * 3 / 2 && is_sharp(most) &&
        !field.counts && !partner.counts) {
        rules.push_back({fmt::format("$0 <= {} - $1", most), {&partner}});
    }
    const auto like_least = [&, least = least](std::int64_t sum) { return (sum - least) % 2 == 0; };
    const auto like_own = [&](std::int64_t value) { return (value - own.low) % 2 == 0; };
    if (sums.size() >= 10 && std::ranges::all_of(sums, like_least) && !std::ranges::all_of(field.values, like_own)) {
        rules.push_back({least % 2 == 0 ? "($1 + $0) % 2 == 0" : "($1 + $0) % 2 != 0",
                         {&partner},
                         {},
                         least % 2 == 0 ? translatable("{1} + {0} is even.") : translatable("{1} + {0} is odd.")});
    }
    for (const Node* size : earlier) {
        const auto bounds = [&](const Node& part) {
            return std::ranges::count(part.facts.at_most, size, &FieldFacts::Bound::other) > 0;
        };
        if (!size->is_integer() || size == &partner || !field.is_within(size->scope) || !bounds(field) ||
            !bounds(partner)) {
            continue;
        }
        std::int64_t excess = -2;
        for (std::size_t row = 0; row < sums.size() && excess <= 1; ++row) {
            excess =
                std::max(excess, (Value{sums[row]} - size->values[field.scope->row_in(size->scope, row)]).clamped());
        }
        if (excess == 0 || excess == 1) {
            rules.push_back({excess == 0 ? "$0 <= $2 - $1" : "$0 <= $2 + 1 - $1", {&partner, size}});
        }
    }
}

// Queries that name only what an earlier list holds.
void find_source(const Table& table, Node& field, Node& list) {
    const Node& loop = *list.scope;
    const auto [low, high] = list.facts.seen;
    if (!loop.is_loop() || list.kind == Node::Kind::tag || field.scope->is_within(&loop) ||
        !field.scope->is_within(loop.scope) || field.counts || field.facts.type != list.facts.type ||
        field.values.size() < 3 ||
        (field.is_word() ? high < 2 : !field.facts.at_most.empty() || Value{high} - low < 10)) {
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
    if (most >= 1000 && most < size->facts.seen.high * other->facts.seen.high / 2) {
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

std::optional<FieldFacts::Bound> equal_bound(const FieldFacts& facts) {
    for (const FieldFacts::Bound& bound : facts.at_most) {
        if (std::ranges::count(facts.at_least, bound.other, &FieldFacts::Bound::other) > 0) {
            return bound;
        }
    }
    return std::nullopt;
}

std::vector<const Node*> mentioned_by(const Node& node) {
    std::vector<const Node*> others;
    for (const auto* bounds : {&node.facts.at_most, &node.facts.at_least}) {
        std::ranges::transform(*bounds, std::back_inserter(others), &FieldFacts::Bound::other);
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
           !b.counts && size(a) <= 4 * size(b) && size(b) <= 4 * size(a);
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
        // The sizes come first, and the neighbours last.
        for (std::size_t j = 0; j < i; ++j) {
            if (j < most_compared / 2 || i - j <= most_compared / 2) {
                compare(*fields[i], *fields[j]);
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
