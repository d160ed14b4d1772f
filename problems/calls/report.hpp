// What a driver says of a test, in a line for each of the test's lines. The solution's report is the test's answer.
//
//     returns [9, 4]
//     returns None; prints 'full\n'; argument 1 becomes [4, 9]
//     throws EmptyError(ValueError)
//     lacks biggest
//     refuses biggest
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/calls/value.hpp"

namespace gavel::problems::calls {

struct Outcome {
    enum class Ending {
        returns,  // None for a function without a result, and for a line that only stores a literal.
        throws,
        lacks,    // The program has nothing of that name.
        refuses,  // What it has does not take these arguments.
    };

    Ending ending = Ending::returns;
    Value returned;
    std::string name;  // Of the exception, or of what was to be called.
    std::string base;  // For an exception of the program's own, the nearest of its language's that it extends.
    std::string printed;
    std::map<std::size_t, Value> changed;  // Arguments by their number from 1, if it returns nothing.
};

// Empty for anything else, which a program may have put there.
[[nodiscard]] std::optional<Outcome> parse_outcome(std::string_view line);
// As far as it can be read.
[[nodiscard]] std::vector<Outcome> parse_report(std::string_view report);

// A real number may be off by either.
struct Tolerance {
    double absolute = 0;
    double relative = 0;
};

// Sets and maps may be in any order, and 2 is 2.0.
[[nodiscard]] bool matches(Value found, Value expected, Tolerance tolerance);

}  // namespace gavel::problems::calls
