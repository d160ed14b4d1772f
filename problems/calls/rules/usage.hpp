// How the tests use the solution: what they call, on what, and with which arguments.
#pragma once

#include <map>

#include "problems/calls/interface.hpp"
#include "problems/calls/notation.hpp"
#include "problems/calls/rules/values.hpp"

namespace gavel::problems::calls {

// The type of each name that a test has stored so far, which is what it was made by: "Tank", or "Tank.copy".
using Scope = std::map<std::string, std::string>;

// A function, a constructor, a method, an attribute or a stored literal, with one list of parameters.
struct Callable {
    Line model;                       // Its object is a type, and it has no target and no arguments.
    std::string title;                // Unique. It is the type of its result, too.
    std::vector<Sighting> sightings;  // Tuples of its arguments, with types in place of names.
    RuledShape rules;
    std::vector<Value> shown_texts;  // Those among them that a sample has, or several tests.
    std::size_t bare_uses = 0;       // By lines that store nothing.
};

struct Usage {
    // A line of a test without its arguments.
    struct Step {
        std::size_t callable = 0;
        bool stores = false;
    };

    std::vector<Callable> callables;
    std::vector<std::vector<Step>> tests;
    // A function that starts every test and looks as if it sets things up, such as reset().
    std::optional<std::size_t> opening;
    std::multimap<std::string, std::string> sample_names;  // By their types.
    std::set<std::string> secret_words;                    // Only one hidden test has each.

    // What the line calls, if the tests do, and its arguments as a Sighting has them. Stores its target in the scope.
    struct Use {
        std::size_t callable = 0;
        Value arguments;
    };
    [[nodiscard]] std::optional<Use> follow(const Line& line, Scope& scope) const;
    [[nodiscard]] bool allows(std::span<const Line> lines, Reach reach) const;
};

[[nodiscard]] Usage usage_in(std::span<const Grammar::Test> tests, const Interface& interface,
                             const GivenBounds& bounds);

// Calls `visit` with each value that has no items, in the order written.
template <typename V, typename Visit>
void each_scalar(V& value, const Visit& visit) {
    if (!value.has_items()) {
        visit(value);
    }
    for (V& item : value.items) {
        each_scalar(item, visit);
    }
}

// Empty if these throws found none.
[[nodiscard]] std::optional<std::vector<Line>> generate_lines(const Usage& usage, grammar::Dice& dice,
                                                              const Wish& wish);

}  // namespace gavel::problems::calls
