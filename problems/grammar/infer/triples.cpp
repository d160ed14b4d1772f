#include <algorithm>
#include <chrono>
#include <ranges>

#include "problems/grammar/infer/rules.hpp"

namespace gavel::problems::grammar {
namespace {

// Three small numbers often pass for a date, so some year must be recent, and some day be one that February lacks.
constexpr std::int64_t recent_year = 1900, last_year = 9999, days_of_february = 28;

template <typename Test>
bool holds_for_rows(const Node& field, const Test& test) {
    return std::ranges::all_of(std::views::iota(std::size_t{0}, field.values.size()), test);
}

bool is_between(const Node& field, std::int64_t low, std::int64_t high) {
    return field.facts.seen.low >= low && field.facts.seen.high <= high;
}

void find_triangle(const Node& a, const Node& b, Node& c) {
    const auto is_triangle = [&](std::size_t row) {
        return std::abs(a.values[row] - b.values[row]) < c.values[row] && c.values[row] < a.values[row] + b.values[row];
    };
    const auto is_side = [](const Node* side) { return is_between(*side, 1, widest_summand); };
    if (std::ranges::all_of(std::array<const Node*, 3>{&a, &b, &c}, is_side) && are_alike(a, b) && are_alike(b, c) &&
        c.values.size() >= least_evidence && holds_for_rows(c, is_triangle)) {
        c.facts.rules.push_back({"$0 < $1 + $2 && $0 > $1 - $2 && $0 > $2 - $1",
                                 {&a, &b},
                                 {},
                                 translatable("{1}, {2} and {0} can be the sides of a triangle.")});
    }
}

// The rule goes with `last`, which is read after the other two.
void find_date(const Node& year, const Node& month, const Node& day, Node& last) {
    const auto is_date = [&](std::size_t row) {
        return (std::chrono::year{static_cast<int>(year.values[row])} / static_cast<int>(month.values[row]) /
                static_cast<int>(day.values[row]))
            .ok();
    };
    if (is_between(year, 1, last_year) && year.facts.seen.high >= recent_year && is_between(month, 1, 12) &&
        is_between(day, 1, 31) && day.facts.seen.high > days_of_february && holds_for_rows(day, is_date)) {
        last.facts.rules.push_back(
            {"($3 <= 28 || ($2 != 2 && $3 <= 30 + ($2 + $2 / 8) % 2) ||\n"
             "    ($3 == 29 && $1 % 4 == 0 && ($1 % 100 != 0 || $1 % 400 == 0)))",
             {&year, &month, &day},
             {},
             translatable("The year {1}, the month {2} and the day {3} make a real date.")});
    }
}

}  // namespace

void find_triples(Table& table) {
    const std::vector<Node*> fields = table.fields();
    for (std::size_t i = 2; i < fields.size(); ++i) {
        Node &a = *fields[i - 2], &b = *fields[i - 1], &c = *fields[i];
        if (a.is_integer() && b.is_integer() && c.is_integer() && a.scope == c.scope && b.scope == c.scope) {
            if (table.fields_of(*c.scope).size() == 3) {
                find_triangle(a, b, c);
            }
            find_date(a, b, c, c);
            find_date(c, b, a, c);
            find_date(c, a, b, c);
        }
    }
}

}  // namespace gavel::problems::grammar
