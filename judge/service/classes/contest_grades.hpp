// What a contest or an exam is worth to each entrant, and what the teacher puts in its place.
#pragma once

#include <string_view>
#include <vector>

#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/homework.hpp"
#include "judge/service/contests/special_times.hpp"

namespace gavel::service {

// One for each entrant but the ghosts, as the true board has them: the share of the problems solved under ICPC rules,
// and otherwise of the full score. The disqualified earn nothing.
[[nodiscard]] std::vector<contest::Grade> contest_grades(App& app, const contest::Record& record);

// For its staff.
[[nodiscard]] GradeSheet contest_grade_sheet(App& app, const Viewer& viewer, std::string_view id);

// The form's grade, excuse and note, for a user or her whole team. They leave the board as it is.
// Any change to her time is made in the same transaction.
void set_entrant_terms(App& app, const Viewer& viewer, const EditableContest& checked, std::string_view name,
                       const TermsForm& form, const TimeForm& time = {});

}  // namespace gavel::service
