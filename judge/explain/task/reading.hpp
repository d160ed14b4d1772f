// How a solution's reading of an input can show that the input is malformed.
#pragma once

#include <compare>
#include <set>
#include <string_view>

#include "judge/explain/record/recording.hpp"

namespace gavel::explain {

// It may be the solution's way, as when it reads up to the end of the file, or stops once it knows the answer.
struct ReadingFault {
    enum class Kind { leaves_input, fails_at_the_end, fails_before_the_end };

    Kind kind = Kind::leaves_input;
    SourceLine at;  // Of the read that fails.

    auto operator<=>(const ReadingFault&) const = default;
};
using ReadingFaults = std::set<ReadingFault>;

[[nodiscard]] ReadingFaults reading_faults(const Recording& run, std::string_view input);

}  // namespace gavel::explain
