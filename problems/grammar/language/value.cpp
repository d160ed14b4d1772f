#include "problems/grammar/language/value.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <charconv>
#include <cmath>
#include <limits>

#include "support/refusal.hpp"

namespace gavel::problems::grammar {
namespace {

using Wide = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Limits = std::numeric_limits<std::int64_t>;

constexpr std::size_t most_bits = Value::most_digits * 10 / 3;

Refused too_many_digits() {
    return bad_input("A number has more than {0} digits.", Value::most_digits);
}

std::size_t bits_of(const Wide& number) {
    return number == 0 ? 0 : msb(abs(number));
}

}  // namespace

struct Value::Digits {
    Wide number;

    static Wide of(const Value& value) {
        if (!value.is_integer()) {
            throw bad_input("An integer is needed here.");
        }
        return value.small() ? Wide{*value.small()} : std::get<Big>(value.held_)->number;
    }

    static Value held(Wide number) {
        if (number >= Limits::min() && number <= Limits::max()) {
            return number.convert_to<std::int64_t>();
        }
        if (bits_of(number) > most_bits) {
            throw too_many_digits();
        }
        Value value;
        value.held_ = std::make_shared<const Digits>(Digits{std::move(number)});
        return value;
    }

    template <typename Operation>
    static Value combine(const Value& a, const Value& b, Operation operation) {
        if (a.is_integer() && b.is_integer()) {
            return held(operation(of(a), of(b)));
        }
        return finite(operation(a.real(), b.real()));
    }

    static Value finite(double number) {
        if (!std::isfinite(number)) {
            throw bad_input("A real number is out of range.");
        }
        return Value{number};
    }

    static void check_divisor(const Value& divisor) {
        if (divisor == 0) {
            throw bad_input("A number is divided by zero.");
        }
    }
};

std::optional<std::int64_t> plain_integer(std::string_view text) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || (text.size() > 1 && text[text[0] == '-'] == '0')) {
        return std::nullopt;
    }
    return number;
}

Value Value::of_integer(std::string_view digits) {
    if (const auto number = plain_integer(digits)) {
        return *number;
    }
    const bool negative = digits.starts_with('-');
    digits.remove_prefix(std::min(digits.find_first_not_of("-0"), digits.size()));
    if (digits.size() > most_digits) {
        throw too_many_digits();
    }
    const Wide number = digits.empty() ? Wide{} : Wide{std::string{digits}};
    return Digits::held(negative ? -number : number);
}

Value Value::of_real(std::string_view digits) {
    double number = HUGE_VAL;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return Digits::finite(number);
}

std::int64_t Value::clamped() const {
    if (small()) {
        return *small();
    }
    const double number = real();
    return number >= 0x1p63 ? Limits::max() : static_cast<std::int64_t>(std::max(number, -0x1p63));
}

double Value::real() const {
    if (const auto* number = std::get_if<double>(&held_)) {
        return *number;
    }
    if (!is_integer()) {
        throw bad_input("A number is needed here.");
    }
    if (small()) {
        return static_cast<double>(*small());
    }
    const Wide& number = std::get<Big>(held_)->number;
    return bits_of(number) < 1020 ? number.convert_to<double>() : number.sign() * std::numeric_limits<double>::max();
}

const std::string& Value::text() const {
    if (!is_text()) {
        throw bad_input("A string is needed here.");
    }
    return *std::get<Text>(held_);
}

std::string Value::written() const {
    if (small()) {
        return fmt::format_int{*small()}.str();
    }
    if (is_integer()) {
        return Digits::of(*this).str();
    }
    return is_text() ? text() : fmt::format("{}", real());
}

std::size_t Value::hash() const {
    return is_text() ? std::hash<std::string>{}(text()) : std::hash<double>{}(real());
}

std::size_t Value::weight() const {
    if (const auto* big = std::get_if<Big>(&held_)) {
        const std::size_t words = (*big)->number.backend().size();
        return 8 + words + words * words / 16;
    }
    return is_text() ? 1 + text().size() / 64 : 1;
}

Value operator+(const Value& a, const Value& b) {
    std::int64_t sum = 0;
    if (a.small() && b.small() && !__builtin_add_overflow(*a.small(), *b.small(), &sum)) {
        return sum;
    }
    return Value::Digits::combine(a, b, std::plus{});
}

Value operator-(const Value& a, const Value& b) {
    std::int64_t difference = 0;
    if (a.small() && b.small() && !__builtin_sub_overflow(*a.small(), *b.small(), &difference)) {
        return difference;
    }
    return Value::Digits::combine(a, b, std::minus{});
}

Value operator*(const Value& a, const Value& b) {
    std::int64_t product = 0;
    if (a.small() && b.small() && !__builtin_mul_overflow(*a.small(), *b.small(), &product)) {
        return product;
    }
    return Value::Digits::combine(a, b, std::multiplies{});
}

Value operator/(const Value& a, const Value& b) {
    if (a.small() && b.small() && *b.small() > 0) {
        return *a.small() / *b.small();
    }
    Value::Digits::check_divisor(b);
    return Value::Digits::combine(a, b, std::divides{});
}

Value operator%(const Value& a, const Value& b) {
    if (a.small() && b.small() && *b.small() > 0) {
        return *a.small() % *b.small();
    }
    Value::Digits::check_divisor(b);
    return Value::Digits::held(Value::Digits::of(a) % Value::Digits::of(b));
}

Value Value::to_the(const Value& exponent) const {
    if (!exponent.is_integer() || exponent < 0) {
        throw bad_input("An exponent must be an integer that is not negative.");
    }
    if (!is_integer()) {
        return Digits::finite(std::pow(real(), exponent.real()));
    }
    const Wide base = Digits::of(*this);
    if (exponent * static_cast<std::int64_t>(std::max<std::size_t>(bits_of(base), 1)) > std::int64_t{most_bits}) {
        throw too_many_digits();
    }
    return Digits::held(pow(base, static_cast<unsigned>(exponent.clamped())));
}

std::weak_ordering operator<=>(const Value& a, const Value& b) {
    if (a.small() && b.small()) {
        return *a.small() <=> *b.small();
    }
    if (a.is_text() || b.is_text()) {
        return a.is_text() && b.is_text() ? a.text() <=> b.text() : a.is_text() <=> b.is_text();
    }
    if (a.is_integer() && b.is_integer()) {
        return Value::Digits::of(a).compare(Value::Digits::of(b)) <=> 0;
    }
    return (a.real() > b.real()) <=> (a.real() < b.real());
}

}  // namespace gavel::problems::grammar
