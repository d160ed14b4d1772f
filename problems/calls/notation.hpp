// Tests that call functions, as a .calls file has them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "problems/calls/value.hpp"

namespace gavel::problems::calls {

struct Line {
    enum class Kind {
        call,       // name(arguments), of a function or a constructor
        method,     // object.name(arguments)
        attribute,  // object.name
        value,      // The one argument: a literal that is stored, or a name whose value is looked at.
    };

    Kind kind = Kind::call;
    std::string target;  // What stands before "=", if anything.
    std::string object;
    std::string name;
    std::vector<Value> arguments;
    std::vector<std::string> keywords;  // Of the last so many arguments, as in f(x, reverse=True).

    friend bool operator==(const Line&, const Line&) = default;
};

// It has a line, and uses no name before one of its lines has stored it.
struct Test {
    std::string name;  // The comment at its top, if any.
    std::vector<Line> lines;

    friend bool operator==(const Test&, const Test&) = default;
};

inline constexpr std::size_t largest_file = 4 << 20;
inline constexpr std::size_t most_tests = 1000;
inline constexpr std::size_t most_lines = 10'000;  // Of one test.
inline constexpr std::size_t longest_test_name = 200;
inline constexpr int deepest_nesting = 50;

// These throw Refused, which names the line and the mistake. Any line ends and a byte-order mark are pardoned.

// Empty lines part the tests.
[[nodiscard]] std::vector<Test> parse_tests(std::string_view file);
// All the lines as one test, such as a stored input.
[[nodiscard]] Test parse_test(std::string_view text);
// For reports, so it may hold objects and no names. It removes the value from the start of the text.
[[nodiscard]] Value take_value(std::string_view& text);
// The same for a text that holds nothing else.
[[nodiscard]] Value parse_value(std::string_view text);

// Without a line end.
[[nodiscard]] std::string written(const Line& line);
// Each with its line end: a test's stored input.
[[nodiscard]] std::string written(std::span<const Line> lines);
// A .calls file, with the tests' names.
[[nodiscard]] std::string written(std::span<const Test> tests);

}  // namespace gavel::problems::calls
