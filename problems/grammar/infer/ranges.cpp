#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <set>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/value.hpp"

namespace gavel::problems::grammar {
namespace {

using Type = FieldFacts::Type;

// Rounding a larger number could overflow.
constexpr std::int64_t widest_rounded = 9'000'000'000'000'000'000;
// Two digits hide a value. A narrow range needs more to stay a range.
constexpr int round_digits = 2, most_shown_digits = 6;
// A modulus such as 10^9 + 7 lies further from a round number than a small bound does.
constexpr std::int64_t least_modulus = 100'000, slack_of_a_modulus = 10;
// What a double holds exactly. A longer word is rather text.
constexpr int exact_digits = 15, longest_real = 40;
// 0, 1, 10 and 11 are as likely plain numbers.
constexpr std::int64_t least_string_of_digits = 100;
// A few values are all that there are only if each comes so often. Parity and primes need several.
constexpr std::size_t least_uses_of_a_value = 8, least_values_for_gaps = 4;
constexpr std::int64_t largest_prime_digit = 7;
// Commands have a few names, or numbers from 0 or 1 that each come several times.
constexpr std::size_t most_named_commands = 12;
constexpr std::int64_t last_numbered_command = 4, least_uses_of_a_command = 4;
// Exercises ask for a first or a second item, and seldom for more than a third.
constexpr std::int64_t always_long_enough = 3;

// The value of the last of the number's first so many digits.
std::int64_t unit_of(std::int64_t number, int digits) {
    std::int64_t unit = 1;
    for (auto left = std::ssize(std::to_string(number)) - (number < 0) - digits; left > 0; --left) {
        unit *= 10;
    }
    return unit;
}

std::int64_t rounded(std::int64_t number, int digits, bool up) {
    const std::int64_t unit = unit_of(number, digits), cut = number / unit * unit;
    const bool moves = up ? cut < number : cut > number;
    return moves ? (Value{cut} + (up ? unit : -unit)).clamped() : cut;
}

// States the range a little wider than seen, and generates a little narrower, so that neither shows a hidden value.
void hide_range(FieldFacts& facts, const std::optional<Interval>& in_samples) {
    const auto [low, high] = facts.seen;
    const bool low_shown = is_unremarkable(low) || (in_samples && in_samples->low == low);
    const bool high_shown = is_unremarkable(high) || (in_samples && in_samples->high == high);
    facts.generated = facts.stated = {low_shown ? low : rounded(low, round_digits, false),
                                      high_shown ? high : rounded(high, round_digits, true)};
    for (int digits = round_digits; digits <= most_shown_digits; ++digits) {
        Interval inner{low_shown ? low : rounded(low, digits, true), high_shown ? high : rounded(high, digits, false)};
        if (in_samples) {
            inner = {std::min(inner.low, in_samples->low), std::max(inner.high, in_samples->high)};
        }
        if (inner.low < inner.high && (low_shown || inner.low > low || digits == round_digits) &&
            (high_shown || inner.high < high || digits == round_digits)) {
            facts.generated = inner;
            return;
        }
    }
}

void widen(std::optional<Interval>& interval, std::int64_t low, std::int64_t high) {
    interval = interval ? Interval{std::min(interval->low, low), std::max(interval->high, high)} : Interval{low, high};
}

// The number of its decimals, if FLOATP would read it as FIXED.
std::optional<std::int64_t> decimals_of(std::string_view word) {
    word.remove_prefix(word.starts_with('-') ? 1 : 0);
    const std::size_t point = std::min(word.find('.'), word.size());
    const std::string_view whole = word.substr(0, point), fraction = word.substr(std::min(point + 1, word.size()));
    const bool sound = whole.size() <= exact_digits && plain_integer(whole) >= 0 && word.size() <= longest_real &&
                       !word.ends_with('.') && std::ranges::all_of(fraction, is_digit);
    return sound ? std::optional{std::ssize(fraction)} : std::nullopt;
}

bool read_integers(const Table& table, Node& field) {
    for (std::size_t row = 0; row < field.values.size(); ++row) {
        const auto number = plain_integer(table.word(field, row));
        if (!number) {
            return false;
        }
        field.values[row] = *number;
    }
    return true;
}

// Rows of a grid and binary numbers can look like integers.
bool is_string_of_digits(const Table& table, const Node& field, std::span<Node* const> earlier) {
    const auto rows = std::views::iota(std::size_t{0}, field.values.size());
    const auto [least, most] = std::ranges::minmax(field.values);
    const auto gives_length = [&](const Node* other) {
        return other->is_integer() && field.scope->is_within(other->scope) &&
               std::ranges::all_of(rows, [&](std::size_t row) {
                   return std::ssize(table.word(field, row)) == other->values[field.scope->row_in(other->scope, row)];
               });
    };
    const auto is_binary = [&](std::size_t row) {
        return table.word(field, row).find_first_not_of("01") == std::string::npos;
    };
    const auto has_inner_one = [&](std::size_t row) {
        return table.word(field, row).find('1', 1) != std::string::npos;
    };
    return !field.counts && least >= 0 && most >= least_string_of_digits &&
           (std::ranges::any_of(earlier, gives_length) ||
            (std::ranges::all_of(rows, is_binary) && std::ranges::any_of(rows, has_inner_one)));
}

bool read_reals(const Table& table, Node& field) {
    std::optional<Interval> decimals, all, in_samples;
    double largest = 1;
    std::vector<double> reals;
    for (std::size_t row = 0; row < field.values.size(); ++row) {
        const auto count = decimals_of(table.word(field, row));
        if (!count) {
            return false;
        }
        widen(decimals, *count, *count);
        largest = std::max(largest, std::abs(reals.emplace_back(Value::of_real(table.word(field, row)).real())));
    }
    if (decimals->high == 0) {
        return false;
    }
    FieldFacts& facts = field.facts;
    facts.decimals = *decimals;
    facts.scale = std::clamp<std::int64_t>(exact_digits - 1 - std::lround(std::log10(largest)), 0, decimals->high);
    const double unit = std::pow(10, facts.scale);
    for (std::size_t row = 0; row < reals.size(); ++row) {
        const std::int64_t scaled = std::llround(reals[row] * unit);
        const double back = static_cast<double>(scaled) / unit;
        widen(all, scaled - (back > reals[row]), scaled + (back < reals[row]));
        if (table.is_sample(table.test_of(field, row))) {
            widen(in_samples, scaled, scaled);
        }
        // The bits of a number that is not negative sort as it does.
        field.values[row] = std::bit_cast<std::int64_t>(std::abs(reals[row])) * (reals[row] < 0 ? -1 : 1);
    }
    facts.seen = *all;
    hide_range(facts, in_samples);
    return true;
}

// By trial division, as the grammar will check it. So they are not, if that would take it too long.
bool are_primes(const std::vector<std::int64_t>& values) {
    std::int64_t trials_left = 1'000'000;
    return std::ranges::all_of(values, [&](std::int64_t value) {
        for (std::int64_t divisor = 2; divisor * divisor <= value; ++divisor) {
            if (value % divisor == 0 || --trials_left == 0) {
                return false;
            }
        }
        return value >= 2;
    });
}

// Gaps in the range: no zero, one parity, only primes, or a few values that recur.
void find_gaps(Node& field) {
    constexpr std::size_t few = 10;
    FieldFacts& facts = field.facts;
    std::set<std::int64_t> distinct;
    for (auto value = field.values.begin(); value != field.values.end() && distinct.size() <= few; ++value) {
        distinct.insert(*value);
    }
    const auto [low, high] = facts.seen;
    const bool has_gaps = Value{high} - low >= std::ssize(distinct);
    const auto has_parity = [&](std::int64_t value) { return (value & 1) == (low & 1); };
    if (has_gaps && distinct.size() <= few && field.values.size() >= least_uses_of_a_value * distinct.size() &&
        !field.counts && std::ranges::all_of(distinct, is_unremarkable)) {
        facts.rules.push_back({fmt::format("($0 == {})", fmt::join(distinct, " || $0 == "))});
    } else if (distinct.size() >= least_values_for_gaps && high > largest_prime_digit && are_primes(field.values)) {
        facts.prime = true;
    } else if (distinct.size() >= least_values_for_gaps && std::ranges::all_of(field.values, has_parity)) {
        facts.rules.push_back({.test = low % 2 == 0 ? "$0 % 2 == 0" : "$0 % 2 != 0",
                               .words = low % 2 == 0 ? translatable("{0} is even.") : translatable("{0} is odd.")});
    }
    if (facts.rules.empty() && low < 0 && high > 0 && std::ranges::count(field.values, 0) == 0) {
        facts.rules.push_back({"$0 != 0"});
    }
}

void find_range(const Table& table, Node& field, std::span<Node* const> earlier) {
    FieldFacts& facts = field.facts;
    field.values.resize(field.places.size());
    const bool number = field.kind == Node::Kind::field;
    if (number && read_integers(table, field)) {
        facts.type = is_string_of_digits(table, field, earlier) ? Type::word : Type::integer;
    } else if (number && read_reals(table, field)) {
        facts.type = Type::real;
        return;
    }
    std::optional<Interval> all, in_samples;
    for (std::size_t row = 0; row < field.values.size(); ++row) {
        const std::int64_t value =
            field.is_word() ? field.values[row] = std::ssize(table.word(field, row)) : field.values[row];
        widen(all, value, value);
        if (table.is_sample(table.test_of(field, row))) {
            widen(in_samples, value, value);
        }
    }
    facts.generated = facts.stated = facts.seen = *all;
    if (field.is_integer()) {
        find_gaps(field);
    }
    // A size is no secret, nor is a value that every test has.
    if (field.is_integer() && !field.counts && (all->low < all->high || table.tests() == 1)) {
        hide_range(facts, in_samples);
    }
}

bool starts_with_tag(const Table& table, const Node& line) {
    const Node& first = *line.children[0];
    if (first.is_word()) {
        const auto words = vocabulary_of(table, first);
        return words && words->withheld == 0 && words->quotable.size() >= 2 &&
               words->quotable.size() <= most_named_commands;
    }
    const auto [low, high] = first.facts.seen;
    return first.is_integer() && low >= 0 && low <= 1 && high > low && high <= last_numbered_command &&
           std::ssize(first.values) >= least_uses_of_a_command * high &&
           std::ranges::all_of(std::span{line.children}.subspan(1), [&](const Node* other) {
               return !other->is_integer() || other->facts.seen.high > 2 * high + 2;
           });
}

}  // namespace

bool is_unremarkable(std::int64_t number) {
    if (number < -widest_rounded || number > widest_rounded) {
        return (number < 0 ? -(number + 1) : number) > std::numeric_limits<std::int64_t>::max() - slack_of_a_modulus;
    }
    const std::int64_t size = std::abs(number), slack = size < least_modulus ? 1 : slack_of_a_modulus;
    const auto power = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size + slack)));
    return size < least_large || rounded(size + slack, round_digits, false) >= size - slack || power >= size - slack;
}

void find_ranges(Table& table) {
    const std::vector<Node*> fields = table.fields();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        find_range(table, *fields[i], std::span{fields}.first(i));
    }
}

void allow_short_values(Table& table) {
    for (Node* field : table.fields()) {
        FieldFacts& facts = field->facts;
        facts.decimals.low = std::min<std::int64_t>(facts.decimals.low, 1);
        const bool varies = facts.seen.low < facts.seen.high || field->values.size() == 1;
        if ((field->counts || field->is_word()) && varies && facts.seen.low > always_long_enough) {
            facts.seen.low = facts.stated.low = facts.generated.low = always_long_enough;
        }
    }
}

bool find_tags(Table& table) {
    bool found = false;
    for (Node* line : table.nodes()) {
        // Only a loop's one row, since a tag's words are no slots for later rows.
        if (line->kind == Node::Kind::line && line->scope->is_loop() && line->scope->children.size() == 1 &&
            line->row->tail == Row::Tail::none && line->row->head >= 2 && starts_with_tag(table, *line)) {
            *line->row = {.head = 1, .tail = Row::Tail::tagged};
            found = true;
        }
    }
    return found;
}

}  // namespace gavel::problems::grammar
