#include <algorithm>
#include <functional>
#include <limits>
#include <ranges>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/value.hpp"
#include "support/refusal.hpp"

namespace gavel::problems::grammar {
namespace {

// Arrays must fit in a grammar's memory.
constexpr std::size_t longest_array = 1'000'000;
// A field is compared with so many of those before it.
constexpr std::size_t most_compared = 16;

using Instances = std::vector<Node::Rows>;

std::size_t longest_of(const Instances& instances) {
    return std::ranges::max(instances, {}, &Node::Rows::size).size();
}

// Loops that run side by side, as for a list of starts and then a list of ends.
bool are_parallel(const Node& a, const Node& b) {
    return a.kind == Node::Kind::counted && b.kind == Node::Kind::counted && a.scope == b.scope &&
           a.counter == b.counter && a.owners == b.owners && longest_of(a.instances()) <= longest_array;
}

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

void compare(Node& field, Node& other) {
    FieldFacts& facts = field.facts;
    const bool nested = field.scope->is_within(other.scope), beside = field.scope == other.scope || !nested;
    const bool reals = facts.type == FieldFacts::Type::real;
    if (reals != (other.facts.type == FieldFacts::Type::real) ||
        (!nested && !are_parallel(*field.scope, *other.scope)) ||
        (!reals && (facts.seen.high < other.facts.seen.low || facts.seen.low > other.facts.seen.high))) {
        return;
    }
    const bool lengths = field.is_word() || other.is_word();
    const auto [least, most, zero] = differences(
        field, [&](std::size_t row) { return other.values[nested ? field.scope->row_in(other.scope, row) : row]; },
        beside);
    const std::size_t bounds = facts.at_most.size() + facts.at_least.size();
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
    } else if (!zero && !lengths && field.scope == other.scope) {
        facts.differs_from = &other;
    }
    other.facts.is_array = other.facts.is_array || (!nested && facts.at_most.size() + facts.at_least.size() > bounds);
}

// As a parent comes before its child.
void compare_with_round(Node& field, const Instances& instances) {
    const Node& loop = *field.scope;
    const std::int64_t most =
        differences(
            field, [&](std::size_t row) { return static_cast<std::int64_t>(row - instances[loop.owners[row]].begin); },
            false)
            .most;
    if (most <= 1 && field.facts.seen.high >= 2 && !field.counts) {
        field.facts.at_most.push_back({&loop, std::max<std::int64_t>(most, -1)});
    }
}

void find_order(const Table& table, Node& field) {
    const auto& owners = field.scope->owners;
    std::size_t rises = 0, falls = 0, ties = 0;
    for (std::size_t row = 1; row < owners.size() && (rises == 0 || falls == 0); ++row) {
        if (owners[row] == owners[row - 1]) {
            const auto order = field.is_word() ? table.word(field, row) <=> table.word(field, row - 1)
                                               : field.values[row] <=> field.values[row - 1];
            ++(std::is_gt(order) ? rises : std::is_lt(order) ? falls : ties);
        }
    }
    if (std::min(rises, falls) == 0 && rises + falls >= 3) {
        field.facts.order = std::string{rises > 0 ? ">" : "<"} + (ties > 0 ? "=" : "");
    }
}

bool are_unique(const Table& table, const Instances& instances, std::span<Node* const> fields) {
    std::vector<std::uint64_t> keys;
    return std::ranges::all_of(instances, [&](const Node::Rows& rows) {
        keys.assign(rows.size(), 0);
        for (const Node* field : fields) {
            for (std::size_t i = 0; i < keys.size(); ++i) {
                keys[i] = keys[i] * 0x9E37'79B9'7F4A'7C15 + key_of(table, *field, rows.begin + i);
            }
        }
        std::ranges::sort(keys);
        return std::ranges::adjacent_find(keys) == keys.end();
    });
}

// Each field alone, and else the first two or three together.
void find_unique(const Table& table, Node& loop, const Instances& instances, std::span<Node* const> fields) {
    const auto keep = [&](std::span<Node* const> group) {
        const bool unique = are_unique(table, instances, group);
        if (unique) {
            loop.loop.unique.emplace_back(group.begin(), group.end());
            std::ranges::for_each(group, [](Node* field) { field->facts.is_array = true; });
        }
        return unique;
    };
    std::size_t first_unique = fields.size();
    for (std::size_t i = 0; i < std::min<std::size_t>(fields.size(), 4); ++i) {
        if (fields[i]->facts.order.size() == 1 || keep(fields.subspan(i, 1))) {
            first_unique = std::min(first_unique, i);
        }
    }
    for (std::size_t width = 2; width <= std::min<std::size_t>(first_unique, 3) && !keep(fields.first(width));
         ++width) {
    }
}

// Queries that name only what an earlier list holds.
void find_source(const Table& table, Node& field, Node& list) {
    const Node& loop = *list.scope;
    const auto [low, high] = list.facts.seen;
    if (!loop.is_loop() || field.scope->is_within(&loop) || !field.scope->is_within(loop.scope) || field.counts ||
        field.facts.type != list.facts.type || field.values.size() < 3 ||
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
        if (keys.size() > longest_array || !std::ranges::binary_search(keys, key_of(table, field, row))) {
            return;
        }
    }
    field.facts.drawn_from = &list;
    list.facts.is_array = true;
}

// Statements often bound the sum of the sizes of all cases, or the area of a grid.
void find_total(Node& field, const Instances& instances) {
    std::int64_t most = 0;
    for (const Node::Rows& rows : instances) {
        std::int64_t total = 0;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            total += field.values[row];
        }
        most = std::max(most, total);
    }
    if (most >= 1000 && most < field.facts.seen.high * static_cast<std::int64_t>(longest_of(instances)) / 2) {
        field.facts.most_total = most;
    }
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
        later.facts.product = {&later == size ? other : size, most};
    }
}

// Nothing is taken from, or read in, an empty stack.
void find_stock(Node& choice) {
    const Node& loop = *choice.scope;
    const std::size_t kinds = choice.children.size();
    std::vector<std::uint8_t> tags(loop.owners.size());
    for (std::size_t tag = 0; tag < kinds; ++tag) {
        for (const std::uint32_t row : choice.children[tag]->owners) {
            tags[row] = static_cast<std::uint8_t>(tag);
        }
    }
    // What adds must come first. `kinds` stands for no tag that removes.
    std::size_t most_removed = 0;
    for (std::size_t removes = kinds + 1; removes-- > 0;) {
        std::vector<bool> seen_empty(kinds + 1);
        std::size_t removed = 0;
        for (std::size_t row = 0, stock = 0; row < tags.size() && !seen_empty[removes]; ++row) {
            stock = row > 0 && loop.owners[row] == loop.owners[row - 1] ? stock : 0;
            seen_empty[tags[row]] = seen_empty[tags[row]] || stock == 0;
            stock = stock + (tags[row] == tags[0]) - (tags[row] == removes);
            removed += tags[row] == removes;
        }
        if (removes == tags[0] || seen_empty[removes] || (removes < kinds && removed <= most_removed)) {
            continue;
        }
        most_removed = removed;
        StockFacts stock{tags[0], removes < kinds ? std::optional{removes} : std::nullopt};
        std::ranges::copy_if(std::views::iota(std::size_t{0}, kinds), std::back_inserter(stock.need_some),
                             [&](std::size_t tag) { return !seen_empty[tag]; });
        choice.loop.stock = stock.need_some.empty() ? std::nullopt : std::optional{stock};
    }
}

void find_ending(Table& table, Node& loop, const Instances& instances) {
    const auto [fewest, most] = std::ranges::minmax(instances, {}, &Node::Rows::size);
    Interval& rounds =
        loop.loop.rounds = {static_cast<std::int64_t>(fewest.size()), static_cast<std::int64_t>(most.size())};
    // No value says how many cases there are, so a few must do unless every test has the same number.
    const bool cases = loop.kind == Node::Kind::until_end || loop.kind == Node::Kind::until_sentinel;
    if (cases && (rounds.low < rounds.high || instances.size() == 1)) {
        rounds.low = std::min<std::int64_t>(rounds.low, loop.children.size() > 1 ? 1 : 3);
    }
    if (loop.kind != Node::Kind::until_sentinel) {
        return;
    }
    const Node& line = *loop.children[0];
    const std::vector<Node*> fields = table.fields();
    const Node& first = **std::ranges::find_if(fields, [&](const Node* field) { return field->is_within(&loop); });
    loop.loop.reads_sentinel =
        std::ranges::any_of(std::views::iota(std::size_t{0}, first.values.size()),
                            [&](std::size_t row) { return table.word(first, row).starts_with(loop.word[0]); });
    std::string_view words = loop.word;
    const auto could_read = [&](const Node* field) {
        const std::string_view word = field->kind == Node::Kind::text ? std::exchange(words, {}) : take_word(words);
        return field->is_field() && !word.empty() && (field->is_word() || plain_integer(word));
    };
    if (loop.loop.reads_sentinel &&
        (line.kind != Node::Kind::line || !std::ranges::all_of(line.children, could_read) || !words.empty())) {
        throw bad_input("The last line of the tests cannot be told from a case.");
    }
}

void find_loop_relations(Table& table, Node& loop) {
    const Instances instances = loop.instances();
    const std::vector<Node*> fields = table.fields_of(loop);
    const bool holds_cases = std::ranges::any_of(fields, &Node::counts) && loop.children.size() > 1;
    find_ending(table, loop, instances);
    for (Node* field : fields) {
        if (field->is_integer() && field->counts) {
            find_total(*field, instances);
        }
        if (!holds_cases && longest_of(instances) >= 2) {
            find_order(table, *field);
        }
        if (!holds_cases && field->is_integer()) {
            compare_with_round(*field, instances);
        }
    }
    if (!holds_cases && !loop.loop.reads_sentinel && longest_of(instances) >= 2 &&
        longest_of(instances) <= longest_array) {
        find_unique(table, loop, instances, fields);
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

void find_relations(Table& table) {
    const std::vector<Node*> fields = table.fields();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        // The sizes come first, and the neighbours last.
        for (std::size_t j = 0; j < i; ++j) {
            if (j < most_compared / 2 || i - j <= most_compared / 2) {
                compare(*fields[i], *fields[j]);
            }
        }
        for (std::size_t j = 0; j < std::min(i, most_compared) && !fields[i]->facts.drawn_from; ++j) {
            find_source(table, *fields[i], *fields[j]);
        }
    }
    for (Node* node : table.nodes()) {
        if (node->is_loop()) {
            find_loop_relations(table, *node);
        } else if (node->kind == Node::Kind::choice && node->scope->is_loop()) {
            find_stock(*node);
        }
        if (node->scope) {
            find_product(table, *node);
        }
    }
}

}  // namespace gavel::problems::grammar
