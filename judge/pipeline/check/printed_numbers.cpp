#include "judge/pipeline/check/printed_numbers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>

namespace gavel::pipeline {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
// What `cout` and "%g" print, and about all that a `float` holds.
constexpr int significant_digits = 6;
// Arithmetic on doubles leaves such a remainder where the true result is 0. Anything smaller is meant, as in physics.
constexpr long double least_remainder = 1e-18L;
constexpr long double largest_remainder = 1e-12L;

std::string_view digits_at(std::string_view text, std::size_t at) {
    text.remove_prefix(std::min(at, text.size()));
    return text.substr(0, text.find_first_not_of(decimal_digits));
}

std::string_view digits_after_point(std::string_view text, std::size_t point) {
    return text.substr(point).starts_with('.') ? digits_at(text, point + 1) : std::string_view{};
}

// Its length, or 0. In a word such as "3e10", with neither point nor sign, the letter is only a letter.
std::size_t exponent_length(std::string_view rest, bool after_fraction) {
    if (rest.size() < 2 || (rest[0] != 'e' && rest[0] != 'E')) {
        return 0;
    }
    const bool has_sign = rest[1] == '+' || rest[1] == '-';
    const std::size_t start = has_sign ? 2 : 1;
    const std::size_t digits = digits_at(rest, start).size();
    return digits > 0 && (has_sign || after_fraction) ? start + digits : 0;
}

// The first number. A run with several points, such as a date or an address, is none.
std::optional<PrintedNumber> first_number(std::string_view text) {
    for (std::size_t at = text.find_first_of(decimal_digits); at != std::string_view::npos;) {
        PrintedNumber number{.whole = digits_at(text, at)};
        std::size_t end = at + number.whole.size();
        number.fraction = digits_after_point(text, end);
        end += number.fraction.empty() ? 0 : number.fraction.size() + 1;
        if (!digits_after_point(text, end).empty()) {
            at = text.find_first_of(decimal_digits, text.find_first_not_of(".0123456789", end));
            continue;
        }
        const std::size_t exponent = exponent_length(text.substr(end), !number.fraction.empty());
        const std::size_t begin = at > 0 && text[at - 1] == '-' ? at - 1 : at;
        number.has_exponent = exponent > 0;
        number.text = text.substr(begin, end + exponent - begin);
        return number;
    }
    return std::nullopt;
}

std::string_view text_before(const PrintedNumber& number, std::string_view text) {
    return {text.begin(), number.text.begin()};
}

std::string_view text_after(const PrintedNumber& number, std::string_view text) {
    return {number.text.end(), text.end()};
}

bool only_zeros(std::string_view digits) {
    return digits.find_first_not_of('0') == std::string_view::npos;
}

bool has_whole_value(const PrintedNumber& number) {
    return !number.has_exponent && only_zeros(number.fraction);
}

bool same_sign_or_zero(const PrintedNumber& a, const PrintedNumber& b) {
    return a.text.starts_with('-') == b.text.starts_with('-') || (only_zeros(a.whole) && only_zeros(a.fraction));
}

// How far rounding to its places may have moved it. Few places are exact, or else too few.
long double rounding_of(const PrintedNumber& number) {
    const std::size_t places = number.has_exponent ? 0 : number.fraction.size();
    return places > most_fixed_places ? std::pow(10.0L, -static_cast<long double>(places)) / 2 : 0;
}

bool is_remainder(long double value) {
    return value == 0 || (std::abs(value) > least_remainder && std::abs(value) < largest_remainder);
}

bool same_value(const PrintedNumber& found, const PrintedNumber& expected) {
    // Zeros in front, as in "05.5", are layout.
    const auto zero_filled = [](const PrintedNumber& number) {
        return number.whole.size() > 1 && number.whole[0] == '0';
    };
    if ((zero_filled(found) || zero_filled(expected)) && found.whole.size() != expected.whole.size()) {
        return false;
    }
    if (has_whole_value(found) && has_whole_value(expected)) {
        return found.whole == expected.whole && same_sign_or_zero(found, expected);
    }
    const long double value = found.value();
    const long double target = expected.value();
    if (!std::isfinite(value) || !std::isfinite(target)) {
        return false;
    }
    // No rounded number is printed with so many digits and no point.
    if (!expected.is_decimal() && std::ssize(expected.whole) > significant_digits) {
        return value == target;
    }
    // A whole unit of the last digit, since both sides may be rounded, and a little for this arithmetic's own error.
    constexpr long double slack = 1.001L;
    const long double last_digit =
        target == 0 ? 0 : std::pow(10.0L, std::floor(std::log10(std::abs(target))) + 1 - significant_digits);
    return std::abs(value - target) <= slack * std::max({last_digit, rounding_of(found), rounding_of(expected)}) ||
           (is_remainder(value) && is_remainder(target));
}

}  // namespace

long double PrintedNumber::value() const {
    return std::strtold(std::string{text}.c_str(), nullptr);
}

// The answer to a new input may hold a kind of decimal that no test's answer does. That goes by its value.
bool same_number(problems::Numbers numbers, const PrintedNumber& found, const PrintedNumber& expected) {
    using enum problems::Numbers;
    if (found.text == expected.text) {
        return true;
    }
    if (numbers == fixed_places && !expected.has_exponent && expected.fraction.size() <= most_fixed_places) {
        return !found.has_exponent && found.whole == expected.whole && found.fraction == expected.fraction &&
               expected.is_decimal() && same_sign_or_zero(found, expected);
    }
    return (numbers == by_value || expected.is_decimal()) && same_value(found, expected);
}

bool same_but_for_numbers(std::string_view found, std::string_view expected, const NumberTest& same) {
    for (;;) {
        const auto given = first_number(found);
        const auto wanted = first_number(expected);
        if (!given || !wanted) {
            return found == expected;
        }
        if (text_before(*given, found) != text_before(*wanted, expected) || !same(*given, *wanted)) {
            return false;
        }
        found = text_after(*given, found);
        expected = text_after(*wanted, expected);
    }
}

void Decimals::add(std::string_view text) {
    for (auto number = first_number(text); number; number = first_number(text)) {
        if (number->is_decimal()) {
            ++count_;
            places_.insert(number->has_exponent ? 0 : number->fraction.size());
            padded_ = padded_ || (number->fraction.size() > 1 && number->fraction.ends_with('0'));
        }
        text = text_after(*number, text);
    }
}

std::size_t Decimals::common_places() const {
    return places_.size() == 1 && *places_.begin() <= most_fixed_places ? *places_.begin() : 0;
}

}  // namespace gavel::pipeline
