// What homework is worth, as a function of its record: so a rejudge or a new deadline changes grades at once.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "judge/contest/record.hpp"

namespace gavel::contest {

// To two decimals, but never up to 100.
[[nodiscard]] double rounded_grade(double grade);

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

    // In a ladder, a problem may have been solved elsewhere.
    [[nodiscard]] bool has_result() const { return tries > 0 || solved; }
};

// How a grade is made up where a share of it is marked by hand.
struct HandPart {
    double tests = 0;            // Out of 100, after any penalty.
    std::optional<double> mark;  // Out of 100, as it was given.
    bool late = false;           // Some of the work to mark came late. The mark loses nothing for that.
    bool needs_mark = false;     // She sent work, is not excused, and has no grade from the teacher.
};

struct Grade {
    Entrant student;
    double earned = 0;        // Out of 100, to two decimals.
    bool late = false;        // Late work counted.
    bool owed = true;         // Not by one who is excused, or who joined after it was due and sent nothing.
    std::vector<Mark> marks;  // In the order of Contest::problems.
    std::optional<HandPart> by_hand;

    [[nodiscard]] bool has_result() const { return std::ranges::any_of(marks, &Mark::has_result); }
    // Then the score is what the tests have earned so far, and no average holds it.
    [[nodiscard]] bool awaits_mark() const { return by_hand && by_hand->needs_mark && !by_hand->mark; }
    // Empty unless it is owed.
    [[nodiscard]] std::optional<double> score() const {
        return owed ? std::optional{rounded_grade(student.terms.grade.value_or(earned))} : std::nullopt;
    }
    // Also empty while it awaits its mark.
    [[nodiscard]] std::optional<double> whole_score() const { return awaits_mark() ? std::nullopt : score(); }
};

// Out of 100. `marks` are in the order of its problems.
[[nodiscard]] double earned_by(std::span<const Mark> marks, const Contest& homework);

// One for each entrant, in the record's order.
[[nodiscard]] std::vector<Grade> grades(const Record& homework);

// Whether it is not yet due from a student on these terms, who is not excused and has no grade from the teacher. No
// average holds it.
[[nodiscard]] bool is_open(const Contest& work, const Terms& terms, Time now);
// The same, or it awaits its mark.
[[nodiscard]] bool is_open(const Contest& work, const Grade& grade, Time now);
// Whether the staff's grades for it hold marks that students may not know yet.
[[nodiscard]] bool withholds_marks(const Contest& work);
[[nodiscard]] std::optional<double> average_of(std::span<const double> grades);

}  // namespace gavel::contest
