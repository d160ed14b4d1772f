#include "judge/service/classes/contest_grades.hpp"

#include <algorithm>
#include <map>

#include "judge/contest/standings.hpp"
#include "judge/model/score.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/problem_list.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/records.hpp"

namespace gavel::service {
namespace {

// `worth` has the most that each problem gives.
void grade_by_row(contest::Grade& grade, const contest::Row& row, const contest::Contest& contest,
                  const std::vector<double>& worth) {
    const auto percent = [](double part, double whole) { return whole > 0 ? full_score * part / whole : 0; };
    double most = 0;
    for (std::size_t i = 0; i < worth.size(); ++i) {
        const auto& cell = row.cells[i];
        auto& mark = grade.marks[i];
        const double solves = cell.solved_at ? 1 : 0;
        mark.score = percent(contest.is_scored() ? cell.score : solves, worth[i]);
        mark.submission = contest.rules == contest::Rules::oi ? mark.latest : mark.submission;
        most += worth[i];
    }
    grade.earned = contest::rounded_grade(percent(row.total.score, most));
}

}  // namespace

std::vector<contest::Grade> contest_grades(App& app, const contest::Record& record) {
    const auto& contest = record.contest;
    std::vector<double> worth;
    worth.reserve(contest.problems.size());
    for (const auto& problem : contest.problems) {
        worth.push_back(contest.is_scored() ? max_score_of(app, problem) : 1);
    }
    auto grades = contest::grades(record);
    std::erase_if(grades, [](const contest::Grade& grade) { return grade.student.ghost; });
    std::map<std::string_view, contest::Grade*> by_id;
    for (auto& grade : grades) {
        by_id[grade.student.id] = &grade;
    }
    const auto board = contest::standings(record);
    for (const auto& row : board.rows) {
        if (!row.entrant.ghost) {
            grade_by_row(*by_id.at(row.entrant.id), row, contest, worth);
        }
    }
    return grades;
}

GradeSheet contest_grade_sheet(App& app, const Viewer& viewer, std::string_view id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    GradeSheet sheet{.work = stored_contest(app, viewer, id, Action::see_all_work)};
    sheet.grades = contest_grades(app, store::load_record(app.db(), sheet.work));
    std::ranges::sort(sheet.grades, {}, [](const contest::Grade& grade) { return std::string_view{grade.student.id}; });
    return sheet;
}

void set_entrant_terms(App& app, const Viewer& viewer, const EditableContest& checked, std::string_view name,
                       const TermsForm& form, const TimeForm& time) {
    as_admin_action(app, viewer, "contest " + terms_action(checked.id, name, form), [&] {
        const auto contest = contest_to_change(app, viewer, checked);
        if (time.extra || time.sitting || time.count_late) {
            set_entrant_time(app, viewer, contest, name, time);
        }
        const auto user = entrant_named(app, contest, name);
        auto terms = store::terms_of(app.db(), contest.id, user.id);
        apply_grade_terms(terms, form);
        store::set_terms(app.db(), contest.id, user.id, terms);
    });
}

}  // namespace gavel::service
