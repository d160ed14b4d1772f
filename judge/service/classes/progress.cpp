#include "judge/service/classes/progress.hpp"

#include <algorithm>
#include <vector>

#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/handing_in.hpp"
#include "judge/service/review/marking.hpp"

namespace gavel::service {

ClassProgress class_progress(App& app, const Viewer& viewer, const contest::Contest& homework) {
    const auto sheet = grade_sheet(app, viewer, homework.id);
    ClassProgress progress{.average = class_average(sheet, viewer.now)};
    const bool awaits_marks = std::ranges::any_of(sheet.grades, &contest::Grade::awaits_mark);
    std::vector<double> so_far;
    for (const auto& grade : sheet.grades) {
        const auto score = grade.score();
        if (!score) {
            continue;
        }
        if (grade.student.terms.grade || unsolved_problems(sheet.work, grade).empty()) {
            ++progress.done;
        } else if (grade.has_result()) {
            ++progress.started;
        } else {
            ++progress.not_started;
        }
        so_far.push_back(awaits_marks && grade.by_hand ? grade.by_hand->tests : *score);
    }
    if (sheet.work.hand_share > 0) {
        progress.to_mark = static_cast<int>(std::ranges::count_if(markings_of(app, sheet), &Marking::is_to_do));
    }
    if (!progress.average && progress.done + progress.started > 0) {
        progress.average = contest::average_of(so_far);
        progress.average_of = awaits_marks ? ClassProgress::AverageOf::tests : ClassProgress::AverageOf::scores_so_far;
    }
    return progress;
}

}  // namespace gavel::service
