// The club as two classes, with a teacher and homework.
#pragma once

#include <fmt/format.h>

#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/homework.hpp"
#include "tests/contest/club.hpp"

namespace gavel::contest {

// Ann is in 3A, which Wang teaches, and Bob in 3B.
struct School : Club {
    School() {
        ann = enrolled(ann, "3A");
        bob = enrolled(bob, "3B");
    }

    // From the usual start, due after two hours and taken for two more at half its worth.
    Contest set_homework(service::HomeworkForm form = {}) {
        form.problems = form.problems.value_or("sum,maze:3");
        form.start = "+1h";
        form.due = "+3h";
        form.late_until = "+5h";
        form.late_penalty = "50%";
        return service::create_homework(app, wang, "h", service::taught_class(app, wang, "3A"), form);
    }

    SubmissionId earning(const Viewer& author, const ProblemId& problem, double score,
                         const std::vector<GroupScore>& groups = {}) {
        try_submit(author, {.problem = problem});
        return finish_next({.verdict = Verdict::wrong_answer, .score = score, .groups = groups});
    }

    // "name:score", with a star for late work.
    std::string sheet() {
        const auto graded = service::grade_sheet(app, wang, "h");
        std::string text;
        for (const auto& grade : graded.grades) {
            text += fmt::format("{}{}:{}{}", text.empty() ? "" : " ", grade.student.id,
                                grade.score() ? fmt::to_string(*grade.score()) : "-", grade.late ? "*" : "");
        }
        return text;
    }

    Rights on(const Viewer& viewer, const ProblemId& problem) {
        return service::rights_to(app, viewer, store::find_problem(app.db(), problem).value());
    }

    const Viewer wang = enrolled(add_user("wang"), "3A", "teacher");
};

}  // namespace gavel::contest
