// What homework is worth, as a function of its record: so a rejudge or a new deadline changes grades at once.
#pragma once

#include <optional>
#include <vector>

#include "judge/contest/record.hpp"

namespace gavel::contest {

// One student's result on one problem.
struct Mark {
    double score = 0;   // Out of 100, after any penalty.
    bool late = false;  // The attempt that earned it was late.
    bool solved = false;
    int tries = 0;  // In time to count, up to the solve; with the pending ones.
    int pending = 0;
    std::optional<std::int64_t> submission;  // The one that earned the score or, without a score, the latest.
    std::optional<std::int64_t> latest;
    Duration first_try{};
    Duration last_try{};
};

struct Grade {
    Entrant student;
    double earned = 0;        // Out of 100, to two decimals.
    bool late = false;        // Late work counted.
    std::vector<Mark> marks;  // In the order of Contest::problems.

    [[nodiscard]] double score() const { return student.terms.grade.value_or(earned); }
};

// One for each entrant, in the record's order.
[[nodiscard]] std::vector<Grade> grades(const Record& homework);

[[nodiscard]] double rounded_grade(double grade);

}  // namespace gavel::contest
