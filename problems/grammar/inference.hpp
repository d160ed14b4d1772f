// What tests tell of a problem's input besides a grammar: its rules in plain words, and which new test is unlike them.
#pragma once

#include <boost/describe/class.hpp>

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "problems/grammar/grammar.hpp"

namespace gavel::problems {

// One line of the rules, such as "n is a whole number" with its bounds.
struct InputRule {
    struct Bound {
        std::string key;  // Such as "n.max", if a teacher can widen it. It is then a number.
        Message value;
    };

    int depth = 0;  // It belongs to the last rule before it that is less deep.
    Message text;
    std::optional<Bound> low, high;
};
BOOST_DESCRIBE_STRUCT(InputRule::Bound, (), (key, value))
BOOST_DESCRIBE_STRUCT(InputRule, (), (depth, text, low, high))

// Bounds of the statement that the tests do not reach, as they were typed, by their keys.
using GivenBounds = std::map<std::string, std::string>;

struct Inference {
    Grammar grammar;
    std::vector<InputRule> rules;
    std::set<std::string> used_bounds;  // The others are unknown, no numbers, or would shut a test out.
};

[[nodiscard]] Inference infer_rules(std::span<const Grammar::Test> tests, const GivenBounds& bounds);

// For each new input, whether its lines, counts or kinds of values differ from those of the tests. Larger sizes and
// values are no difference, and tests without numbers have no layout to break. Where there are hardly any tests, the
// new inputs are held against each other.
[[nodiscard]] std::vector<bool> break_layout(std::span<const std::string_view> tests,
                                             std::span<const std::string_view> inputs);

}  // namespace gavel::problems
