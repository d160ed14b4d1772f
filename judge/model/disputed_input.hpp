// An input on which most accepted programs disagree with the solution. It may break the statement's rules, or show a
// mistake that the tests miss; only the teacher can tell.
#pragma once

#include <cstddef>
#include <string>

namespace gavel {

struct DisputedInput {
    std::string input;
    std::string expected;  // The solution's output. This and the next may be cut.
    std::string output;    // Of one program that disagrees.
    std::size_t against = 0;
    std::size_t votes = 0;
};

}  // namespace gavel
