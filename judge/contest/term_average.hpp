// One student's average over a term, with weights and dropped grades.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace gavel::contest {

struct WeightedGrade {
    double score = 0;   // Out of 100.
    double weight = 0;  // Zero for one that does not count, which then uses up no drop.
    bool droppable = false;
};

struct TermAverage {
    std::optional<double> value;  // Empty when no grade counts.
    std::vector<bool> dropped;    // In the order of the grades.
};

// The best average that leaves out at most `most_dropped` of the droppable grades, and never all of them. So a drop
// that would not raise it is not made. Of equal grades, the earliest goes.
[[nodiscard]] TermAverage term_average(std::span<const WeightedGrade> grades, int most_dropped);

}  // namespace gavel::contest
