#include <algorithm>
#include <ranges>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/value.hpp"

namespace gavel::problems::grammar {
namespace {

// An index seldom names its own round anyway, so it takes many rows to show that it may not.
constexpr std::size_t least_rows_for_never_own = 12;
// Values that the round bounds grow with it, to at least one part in so many.
constexpr std::int64_t most_slack_of_a_round = 4;
// Keys come first in a row, and have few parts.
constexpr std::size_t most_unique_fields = 4, widest_unique_group = 3;
// Words or numbers up to these would repeat, if they were allowed to.
constexpr std::int64_t longest_repeating_word = 2, largest_repeating_number = 20;
// Larger values could overflow their total. In shorter lists, a total of at most two values may be chance.
constexpr std::int64_t largest_totalled = 100'000'000'000, least_rounds_for_a_total = 20;
// Lists of digits often start or end alike, so it takes more of them.
constexpr std::size_t least_lists_of_digits = 6;
// No leading zero is a rule only if one value in so many is zero.
constexpr int values_per_zero = 20;

// As a parent comes before its child, and nobody is their own friend.
void compare_with_round(Node& field, const Node& loop) {
    const Instances instances = loop.instances();
    FieldFacts& facts = field.facts;
    const std::int64_t first = std::clamp<std::int64_t>(facts.seen.low, 0, 1);
    const bool names_rounds = loop.counter && !facts.at_most.empty() && facts.at_most[0].other == loop.counter;
    std::int64_t most = -1;
    bool never_own = names_rounds && field.values.size() >= least_rows_for_never_own && facts.order.empty();
    for (std::size_t row = 0; row < field.values.size() && (most <= 1 || never_own); ++row) {
        const std::size_t own = field.scope->row_in(&loop, row);
        const auto round = static_cast<std::int64_t>(own - instances[loop.owners[own]].begin);
        most = std::max(most, std::max<std::int64_t>(field.values[row], -1) - round);
        never_own = never_own && field.values[row] != round + first;
    }
    if (most <= 1 && facts.seen.high >= 2 &&
        (names_rounds || facts.seen.high * most_slack_of_a_round >= loop.loop.rounds.high)) {
        facts.at_most.push_back({&loop, most});
    } else if (never_own) {
        facts.rules.push_back({first == 0 ? "$0 != $1" : "$0 != $1 + 1",
                               {&loop},
                               {},
                               translatable("{0} never names its own place in the list.")});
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
    if (std::min(rises, falls) == 0 && rises + falls >= least_evidence) {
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
        }
        return unique;
    };
    std::size_t first_unique = fields.size();
    for (std::size_t i = 0; i < std::min(fields.size(), most_unique_fields); ++i) {
        if (fields[i]->facts.order.size() == 1 || keep(fields.subspan(i, 1))) {
            first_unique = std::min(first_unique, i);
        }
    }
    for (std::size_t width = 2; width <= std::min(first_unique, widest_unique_group); ++width) {
        // Unlike columns seldom repeat anyway, unless they have few values.
        const bool few = std::ranges::all_of(fields.first(width), [](const Node* field) {
            return field->facts.seen.high <= (field->is_word() ? longest_repeating_word : largest_repeating_number);
        });
        const bool indices =
            std::ranges::none_of(fields.first(width), [](const Node* field) { return field->facts.at_most.empty(); });
        if ((!few && !indices && !are_alike(*fields[0], *fields[width - 1])) || keep(fields.first(width))) {
            break;
        }
    }
}

// The sum of the sizes of all cases is often bounded, and amounts may share out a whole.
void find_total(Node& field, const Instances& instances) {
    const Node& loop = *field.scope;
    const auto [low, high] = field.facts.seen;
    if (low < 0 || low == high || high > largest_totalled || loop.loop.rounds.high < least_evidence) {
        return;
    }
    std::vector<std::int64_t> totals;
    for (const Node::Rows& rows : instances) {
        totals.push_back(0);
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            totals.back() += field.values[row];
        }
    }
    const auto [least, most] = std::ranges::minmax(totals);
    const bool has_last = loop.kind == Node::Kind::counted && loop.loop.rounds.low > 0;
    for (const FieldFacts::Bound& bound : field.facts.at_most) {
        const Node& whole = *bound.other;
        if (!whole.is_integer() || !loop.scope->is_within(whole.scope) || &whole == loop.counter) {
            continue;
        }
        std::size_t over = 0, equal = 0;
        for (std::size_t owner = 0; owner < totals.size(); ++owner) {
            const std::int64_t limit = whole.values[loop.scope->row_in(whole.scope, owner)];
            over += totals[owner] > limit;
            equal += totals[owner] == limit;
        }
        if (over == 0 && totals.size() >= 2) {
            field.facts.total = {&whole, 0, has_last && equal == totals.size()};
            return;
        }
    }
    if (least == most && totals.size() >= least_evidence && has_last && is_unremarkable(most) &&
        loop.loop.rounds.low < loop.loop.rounds.high) {
        field.facts.total = {nullptr, most, true};
    } else if (field.counts ? most >= least_large && most < high * loop.loop.rounds.high / 2
                            : most <= high * 2 && loop.loop.rounds.high >= least_rounds_for_a_total &&
                                  is_unremarkable(most) && most >= least_large) {
        field.facts.total = {nullptr, most, false};
    }
}

// A route that starts at 0 and ends at its goal, or a leading coefficient.
void find_ends(Table& table, Node& field, const Instances& instances, bool last) {
    const Node& loop = *field.scope;
    std::vector<std::size_t> ends;
    std::size_t long_lists = 0;
    for (const Node::Rows& rows : instances) {
        if (rows.size() > 0) {
            ends.push_back(last ? rows.end - 1 : rows.begin);
            long_lists += rows.size() > 2;
        }
    }
    const std::string where = last ? "$i + 1 == $n" : "$i == 0";
    if (long_lists < least_evidence || field.facts.type == FieldFacts::Type::real ||
        (last && loop.kind != Node::Kind::counted)) {
        return;
    }
    for (const Node* other : table.fields()) {
        if (other == &field) {
            break;
        }
        const auto is_equal = [&](std::size_t row) {
            return key_of(table, field, row) == key_of(table, *other, loop.row_in(other->scope, row));
        };
        if (other->facts.type == field.facts.type && loop.scope->is_within(other->scope) &&
            other->facts.seen.high > 1 && std::ranges::all_of(ends, is_equal)) {
            field.facts.rules.push_back({"$0 == $1", {other}, where});
            return;
        }
    }
    const auto values = ends | std::views::transform([&](std::size_t row) { return field.values[row]; });
    const auto [least, most] = std::ranges::minmax(values);
    if (!field.is_integer() || field.facts.seen.low == field.facts.seen.high) {
        return;
    }
    // Lists that are typed into calls start with 1, or end alike, out of habit.
    const bool may_be_fixed = table.layout().known ? least == 0 : is_unremarkable(least);
    if (least == most && may_be_fixed && (long_lists >= least_lists_of_digits || field.facts.seen.high > 9)) {
        field.facts.rules.push_back({fmt::format("$0 == {}", least), {}, where});
    } else if (!last && long_lists >= least_lists_of_digits && field.facts.order.empty() &&
               std::ranges::count(values, 0) == 0 &&
               std::ranges::count(field.values, 0) * values_per_zero >= std::ssize(field.values)) {
        field.facts.rules.push_back({"$0 != 0", {}, where});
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

void find_list_rules(Table& table, Node& loop) {
    const Instances instances = loop.instances();
    std::vector<Node*> fields = table.fields_of(loop);
    std::erase_if(fields, [](const Node* field) { return field->kind == Node::Kind::tag; });
    const bool holds_cases = std::ranges::any_of(fields, &Node::counts) && loop.children.size() > 1;
    const bool is_list = !holds_cases && loop.loop.rounds.high >= 2;
    for (Node* field : fields) {
        if (is_list) {
            find_order(table, *field);
        }
        if (field->is_integer() && !loop.loop.reads_sentinel) {
            find_total(*field, instances);
        }
        for (const Node* around : std::array{&loop, loop.scope}) {
            if (is_list && field->is_integer() && !field->counts && around->is_loop()) {
                compare_with_round(*field, *around);
            }
        }
        if (is_list && !field->counts) {
            find_ends(table, *field, instances, false);
            find_ends(table, *field, instances, true);
        }
    }
    if (is_list && !loop.loop.reads_sentinel && loop.loop.rounds.high <= longest_array) {
        find_unique(table, loop, instances, fields);
        if (Node* partner = fields.size() == 1 ? partner_of(table, *fields[0]) : nullptr;
            partner && are_alike(*partner, *fields[0]) && loop.loop.unique.empty() &&
            partner->scope->loop.unique.empty()) {
            if (const std::array pair{partner, fields[0]}; are_unique(table, instances, pair)) {
                loop.loop.unique.emplace_back(pair.begin(), pair.end());
            }
        }
    }
}

}  // namespace

void find_lists(Table& table) {
    for (Node* node : table.nodes()) {
        if (node->is_loop()) {
            find_list_rules(table, *node);
        } else if (node->kind == Node::Kind::choice && node->scope->is_loop()) {
            find_stock(*node);
        }
    }
}

}  // namespace gavel::problems::grammar
