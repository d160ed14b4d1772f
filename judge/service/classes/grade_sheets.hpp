// Grades, for a class's staff and for each student alone. Nothing here is stored, so it is never out of date.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/contest/grades.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct GradeSheet {
    contest::Contest work;
    std::vector<contest::Grade> grades;  // By user name: every student, and former ones who sent work.
};

[[nodiscard]] GradeSheet grade_sheet(App& app, const Viewer& viewer, std::string_view id);
// Of the students from whom it is due. Empty while a mark is missing, or those who sent nothing would make it up.
[[nodiscard]] std::optional<double> class_average(const GradeSheet& sheet, Time now);
// Work whose verdicts are withheld from the viewer is pending in it.
[[nodiscard]] contest::Grade own_grade(App& app, const Viewer& viewer, const contest::Contest& homework);

// Out of 100. For a contest it is the share of the problems solved under ICPC rules, and otherwise of the full score.
struct TermGrade {
    double score = 0;
    Time due;                  // For this student.
    bool open = false;         // Not yet due from this student, so the score is what they have so far.
    bool awaits_mark = false;  // Then it is open too, even once it is due.
    bool late = false;
    bool overridden = false;
    bool excused = false;  // Then it has no score, and is not open.
    bool dropped = false;  // From this student's average.

    [[nodiscard]] bool is_final() const { return !open && !excused; }
};

struct TermLine {
    User student;
    std::vector<std::optional<TermGrade>> grades;  // In the order of TermSheet::work; empty for what is not theirs.
    std::optional<double> average;                 // See contest::term_average(). Only homework is dropped.
};

struct TermSheet {
    ClassId id;
    // The class's homework and contests that have begun and whose results the viewer may know, by their ends.
    std::vector<contest::Contest> work;
    std::vector<TermLine> lines;  // By user name.
    int drop_lowest = 0;

    // Whether the weights are worth showing.
    [[nodiscard]] bool is_weighted() const;
};

// For the staff.
[[nodiscard]] TermSheet term_sheet(App& app, const Viewer& viewer, std::string_view class_id);
// With one line, for the staff or for that student.
[[nodiscard]] TermSheet term_sheet(App& app, const Viewer& viewer, std::string_view class_id, std::string_view student);

// "87.5", "excused", "dropped (40)", "open", or "open (60)" with the score so far.
[[nodiscard]] std::string grade_text(const TermGrade& grade);

// id, name, score, late, a column for each problem, due, note and, with a share marked by hand, tests and mark.
// The score is empty while it awaits its mark.
[[nodiscard]] std::string grades_csv(const GradeSheet& sheet);
// id, name, average, and a column for each piece of work, headed "Loops (weight 2)" in a weighted sheet.
[[nodiscard]] std::string grades_csv(const TermSheet& sheet);

}  // namespace gavel::service
