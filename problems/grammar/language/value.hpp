// What a Checktestdata variable holds: an integer of any size, a real number or a string.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace gavel::problems::grammar {

// Operations on the wrong kind of value, and results past most_digits, throw Refused.
class Value {
public:
    static constexpr std::size_t most_digits = 100'001;

    Value() = default;
    Value(std::int64_t number) : held_{number} {}
    Value(int number) : held_{std::int64_t{number}} {}
    explicit Value(double number) : held_{number} {}
    explicit Value(std::string text) : held_{std::make_shared<const std::string>(std::move(text))} {}
    // Decimal digits, perhaps after a minus sign.
    [[nodiscard]] static Value of_integer(std::string_view digits);
    [[nodiscard]] static Value of_real(std::string_view digits);

    [[nodiscard]] bool is_set() const { return held_.index() != 0; }
    [[nodiscard]] bool is_text() const { return std::holds_alternative<Text>(held_); }
    [[nodiscard]] bool is_integer() const { return small() || std::holds_alternative<Big>(held_); }
    // Null unless it is an integer of 64 bits.
    [[nodiscard]] const std::int64_t* small() const { return std::get_if<std::int64_t>(&held_); }
    // The nearest integer of 64 bits.
    [[nodiscard]] std::int64_t clamped() const;
    [[nodiscard]] double real() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::string written() const;
    [[nodiscard]] std::size_t hash() const;
    // The steps of work that an operation on it may take.
    [[nodiscard]] std::size_t weight() const;

    friend Value operator+(const Value& a, const Value& b);
    friend Value operator-(const Value& a, const Value& b);
    friend Value operator*(const Value& a, const Value& b);
    friend Value operator/(const Value& a, const Value& b);
    friend Value operator%(const Value& a, const Value& b);
    [[nodiscard]] Value to_the(const Value& exponent) const;
    // Numbers come before strings.
    friend std::weak_ordering operator<=>(const Value& a, const Value& b);
    friend bool operator==(const Value& a, const Value& b) { return std::is_eq(a <=> b); }

private:
    struct Digits;
    using Big = std::shared_ptr<const Digits>;
    using Text = std::shared_ptr<const std::string>;

    std::variant<std::monostate, std::int64_t, double, Big, Text> held_;
};

// The number, if the whole text is an integer of 64 bits as Checktestdata writes one: no plus sign, no leading zero.
[[nodiscard]] std::optional<std::int64_t> plain_integer(std::string_view text);

[[nodiscard]] constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

}  // namespace gavel::problems::grammar
