#include "problems/calls/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>

#include "problems/calls/notation.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"

namespace gavel::problems::calls {
namespace {

bool take_words(std::string_view& text, std::string_view words) {
    const bool found = text.starts_with(words);
    text.remove_prefix(found ? words.size() : 0);
    return found;
}

// Throws Refused for a value that is none.
std::optional<Outcome> read_outcome(std::string_view line) {
    constexpr std::array<std::string_view, 4> endings{"returns", "throws", "lacks", "refuses"};
    const auto* ending = std::ranges::find(endings, take_until(line, " "));
    if (ending == endings.end()) {
        return std::nullopt;
    }
    Outcome outcome{.ending = static_cast<Outcome::Ending>(ending - endings.begin())};
    if (outcome.ending == Outcome::Ending::returns) {
        outcome.returned = take_value(line);
    } else {
        std::string_view names = line.substr(0, line.find(';'));
        line.remove_prefix(names.size());
        outcome.name = take_until(names, "(");
        outcome.base = take_until(names, ")");
    }
    if (take_words(line, "; prints ")) {
        outcome.printed = take_value(line).scalar;
    }
    while (take_words(line, "; argument ")) {
        const std::size_t number = parse_number<std::size_t>(take_until(line, " becomes ")).value_or(0);
        outcome.changed[number] = take_value(line);
    }
    return line.empty() ? std::optional{std::move(outcome)} : std::nullopt;
}

std::weak_ordering order_of(const Value& a, const Value& b) {
    if (a.is_number() && b.is_number()) {
        const std::weak_ordering by_size = std::weak_order(a.real(), b.real());
        return by_size != 0 ? by_size : a.scalar <=> b.scalar;
    }
    if (a.kind != b.kind || a.scalar != b.scalar) {
        return std::tie(a.kind, a.scalar) <=> std::tie(b.kind, b.scalar);
    }
    return std::lexicographical_compare_three_way(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(),
                                                  order_of);
}

void sort_unordered(Value& value) {
    std::ranges::for_each(value.items, sort_unordered);
    if (value.kind == Value::Kind::set || value.kind == Value::Kind::map) {
        std::ranges::sort(value.items, [](const Value& a, const Value& b) { return order_of(a, b) < 0; });
    }
}

bool numbers_match(const Value& found, const Value& expected, Tolerance tolerance) {
    if (found.scalar == expected.scalar) {
        return true;
    }
    if (expected.kind == Value::Kind::integer) {
        return found.kind == Value::Kind::real && fmt::format("{:.0f}", found.real()) == expected.scalar &&
               std::trunc(found.real()) == found.real();
    }
    const double allowed = std::max(tolerance.absolute, tolerance.relative * std::abs(expected.real()));
    return std::isfinite(expected.real()) && std::abs(found.real() - expected.real()) <= allowed;
}

bool match_in_order(const Value& found, const Value& expected, Tolerance tolerance) {
    if (found.is_number() && expected.is_number()) {
        return numbers_match(found, expected, tolerance);
    }
    return found.kind == expected.kind && found.scalar == expected.scalar &&
           std::ranges::equal(found.items, expected.items,
                              [&](const Value& a, const Value& b) { return match_in_order(a, b, tolerance); });
}

}  // namespace

std::optional<Outcome> parse_outcome(std::string_view line) {
    return unless_refused([&] { return read_outcome(line); }).value_or(std::nullopt);
}

std::vector<Outcome> parse_report(std::string_view report) {
    std::vector<Outcome> outcomes;
    while (auto outcome = parse_outcome(take_until(report, "\n"))) {
        outcomes.push_back(std::move(*outcome));
    }
    return outcomes;
}

bool matches(Value found, Value expected, Tolerance tolerance) {
    sort_unordered(found);
    sort_unordered(expected);
    return match_in_order(found, expected, tolerance);
}

}  // namespace gavel::problems::calls
