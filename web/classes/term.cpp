// A class's grades over the term: the whole sheet, and each student's page.
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/contests/admission.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/display.hpp"
#include "web/http/syntax.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

Data term_work_data(const contest::Contest& work) {
    return {{"title", work.title}, {"ends", time_text(work, work.schedule.end())}, {"address", work_address(work)}};
}

// For the partial classes/term_grade.
Data term_grade_data(const std::optional<service::TermGrade>& grade) {
    return {{"text", !grade                             ? "–"
                     : grade->open && grade->score == 0 ? ""
                                                        : score_text(grade->score)},
            {"open", grade && grade->open},
            {"late", grade && grade->late},
            {"overridden", grade && grade->overridden}};
}

Response show_term(Context& ctx, const Request& request) {
    const auto sheet = service::term_sheet(ctx.app, ctx.viewer, request.param("id"));
    List work;
    std::ranges::transform(sheet.work, std::back_inserter(work), term_work_data);
    List rows;
    for (const auto& line : sheet.lines) {
        List grades;
        std::ranges::transform(line.grades, std::back_inserter(grades), term_grade_data);
        rows.push_back(Data{{"id", line.student.name},
                            {"name", line.student.display_name},
                            {"page", class_address(sheet.id, student_path(line.student.name))},
                            {"average", grade_text(line.average)},
                            {"grades", std::move(grades)}});
    }
    constexpr std::size_t most_narrow_columns = 8;
    return render_class_page(
        ctx, sheet.id, "/grades",
        {.name = "classes/term", .title = ctx.tr("Grades"), .wide = sheet.work.size() > most_narrow_columns},
        {{"work", std::move(work)}, {"rows", std::move(rows)}});
}

Response download_term(Context& ctx, const Request& request) {
    const auto sheet = service::term_sheet(ctx.app, ctx.viewer, request.param("id"));
    return http::content("text/csv; charset=utf-8", service::grades_csv(sheet)).as_download(sheet.id + "-grades.csv");
}

Response show_student(Context& ctx, const Request& request) {
    const auto sheet = service::term_sheet(ctx.app, ctx.viewer, request.param("id"), request.param("name"));
    const auto& line = sheet.lines.at(0);
    const auto& student = line.student;
    List rows;
    for (std::size_t i = 0; i < sheet.work.size(); ++i) {
        const auto& work = sheet.work[i];
        if (const auto& grade = line.grades[i]) {
            auto row = term_work_data(work);
            if (work.is_homework() && may(ctx.viewer, Action::see_all_work, work)) {
                row["address"] = homework_address(work.id, student_path(student.name));
            }
            row["grade"] = term_grade_data(grade);
            row["submissions"] = http::with_query("/submissions", {{"contest", work.id}, {"user", student.name}});
            rows.push_back(std::move(row));
        }
    }
    const bool own = ctx.viewer.is(student.id);
    return render_class_page(ctx, sheet.id, own ? student_path(student.name) : "/grades",
                             {.name = "classes/student", .title = student.display_name},
                             {{"name", student.display_name},
                              {"id", student.name},
                              {"average", grade_text(line.average)},
                              {"has_rows", !rows.empty()},
                              {"rows", std::move(rows)}});
}

}  // namespace

Routes term_routes() {
    return {{"GET", "/classes/{id}/grades", show_term, Access::staff},
            {"GET", "/classes/{id}/grades.csv", download_term, Access::staff},
            {"GET", "/classes/{id}/students/{name}", show_student, Access::user}};
}

}  // namespace gavel::web
