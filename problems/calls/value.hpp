// A value that a call takes or returns, spelled as a Python literal whatever the language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::problems::calls {

struct Value {
    enum class Kind {
        none,
        boolean,
        integer,
        real,
        text,
        name,    // Only in a test: what an earlier line stored.
        object,  // Only in a report: what has no literal, spelled <Tank> or, with its contents, <range [0, 1]>.
        list,
        tuple,
        set,
        map,
    };

    Kind kind = Kind::none;
    // The bytes of a text, a name or an object's type. For a boolean or a number, its one spelling: True, -12 with any
    // number of digits, 1.0, 1e+100, inf, nan.
    std::string scalar;
    // In the order written. Those of a map are tuples of a key and its value.
    std::vector<Value> items;

    [[nodiscard]] static Value of_boolean(bool truth) { return {Kind::boolean, truth ? "True" : "False", {}}; }
    [[nodiscard]] static Value of_integer(std::int64_t number) { return {Kind::integer, std::to_string(number), {}}; }
    [[nodiscard]] static Value of_real(double number);
    [[nodiscard]] static Value of_text(std::string bytes) { return {Kind::text, std::move(bytes), {}}; }
    [[nodiscard]] static Value of_items(Kind kind, std::vector<Value> items) { return {kind, {}, std::move(items)}; }

    [[nodiscard]] bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
    [[nodiscard]] bool has_items() const { return kind >= Kind::list; }
    [[nodiscard]] bool is_true() const { return kind == Kind::boolean && scalar == "True"; }
    // Empty unless it is an integer of 64 bits.
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    // The nearest to a number of either kind.
    [[nodiscard]] double real() const;

    // The same spelling: 1 is not 1.0, and the order of a set counts.
    friend bool operator==(const Value&, const Value&) = default;
};

// On one line, as Python's repr() has it. A byte that is not UTF-8 is \udcNN, as under Python's "surrogateescape".
[[nodiscard]] std::string written(const Value& value);

}  // namespace gavel::problems::calls
