// The numbers within printed text, as in "min=1.5," or "$4.50": how they are written, and when two are the same.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string_view>

#include "problems/comparison_flags.hpp"

namespace gavel::pipeline {

// Answers with more places than this stand for a value, not for a format.
inline constexpr std::size_t most_fixed_places = 4;

struct PrintedNumber {
    std::string_view text;      // All of it.
    std::string_view whole;     // The digits before the point.
    std::string_view fraction;  // Those after it.
    bool has_exponent = false;

    [[nodiscard]] bool is_decimal() const { return !fraction.empty() || has_exponent; }
    [[nodiscard]] long double value() const;
};

// Whether a program's number passes for the answer's under `auto`.
[[nodiscard]] bool same_number(problems::Numbers numbers, const PrintedNumber& found, const PrintedNumber& expected);

using NumberTest = std::function<bool(const PrintedNumber& found, const PrintedNumber& expected)>;
// Whether the texts are equal around their numbers, and each pair of numbers passes the test.
[[nodiscard]] bool same_but_for_numbers(std::string_view found, std::string_view expected, const NumberTest& same);

// How the decimals of some texts are written.
class Decimals {
public:
    void add(std::string_view text);

    [[nodiscard]] std::size_t count() const { return count_; }
    // The number of places that all have, if it may be a format. Otherwise 0.
    [[nodiscard]] std::size_t common_places() const;
    // Whether one ends in a zero that only a format prints: 4.50, but not 80.0.
    [[nodiscard]] bool padded() const { return padded_; }

private:
    std::size_t count_ = 0;
    std::set<std::size_t> places_;  // 0 for a number with an exponent.
    bool padded_ = false;
};

}  // namespace gavel::pipeline
