// What the rest of a program will ask of each value, found by looking ahead, so that a generator seldom has to retry.
#pragma once

#include <optional>
#include <vector>

#include "problems/grammar/language/program.hpp"

namespace gavel::problems::grammar {

struct Plan {
    struct Guard {
        const Expression* test;
        bool holds;
    };
    // From a later ASSERT: where the guards apply, the value, or its length, compares so with the bound.
    struct Demand {
        std::vector<Guard> guards;
        bool of_length = false;
        Expression::Op op;
        const Expression* bound;
    };
    // The counter goes up whenever the value is `wanted`, and must reach `count` at that depth of loops.
    struct Quota {
        Value wanted;
        VariableId counter;
        std::int64_t count;
        bool exact;
        std::size_t depth;
    };
    enum class Role { value, size, cases };               // Cases are counted rounds with sizes of their own.
    enum class Trend { none, rising, falling, sharing };  // To share is to take from what the earlier rounds left.

    // Of a value, or of the number of a WHILE's rounds.
    Role role = Role::value;
    std::vector<Demand> demands;
    Trend trend = Trend::none;
    std::vector<Value> landmarks;  // What an IF or a WHILE tests it against.
    std::vector<Quota> quotas;
    std::optional<VariableId> drawn_from;  // An array that must hold it.

    // Of a loop.
    bool writes = false;
    bool peeks = false;                     // Its condition looks at the text to come.
    std::vector<const Expression*> unique;  // The UNIQUE tests to which each round adds a row.
};

// One for each command, by its id. They point into the program.
[[nodiscard]] std::vector<Plan> plan_generation(const Program& program);

}  // namespace gavel::problems::grammar
