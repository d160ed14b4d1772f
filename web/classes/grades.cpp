// The grade sheet of a homework or a contest, and one student's time and grade there.
#include "judge/model/dates.hpp"
#include "judge/service/classes/contest_grades.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/homework.hpp"
#include "web/classes/display.hpp"
#include "web/classes/ladders.hpp"
#include "web/classes/routes.hpp"
#include "web/classes/work_page.hpp"
#include "web/contests/display.hpp"
#include "web/contests/effect.hpp"
#include "web/contests/special_times.hpp"
#include "web/core/errors.hpp"
#include "web/core/form_version.hpp"
#include "web/marking/marking.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

service::GradeSheet named_sheet(Context& ctx, const Request& request) {
    const auto read = request.path().starts_with("/contests/") ? service::contest_grade_sheet : service::grade_sheet;
    return read(ctx.app, ctx.viewer, request.param("id"));
}

Response show_grade_sheet(Context& ctx, const Request& request) {
    const auto sheet = named_sheet(ctx, request);
    const auto& [homework, grades] = sheet;
    if (homework.is_ladder()) {
        return ladder_progress_page(ctx, sheet);
    }
    const auto average = service::class_average(sheet, ctx.viewer.now);
    const auto progress = service::progress_of(service::markings_of(ctx.app, sheet));
    List rows;
    for (const auto& grade : grades) {
        List marks;
        std::ranges::transform(grade.marks, std::back_inserter(marks), mark_data);
        const auto& student = grade.student;
        rows.push_back(Data{{"id", student.id},
                            {"name", student.name},
                            {"page", work_address(homework, student_path(student.id))},
                            {"special", special_time_data(ctx, student.terms)},
                            {"grade", grade_text(grade.score())},
                            {"open", contest::is_open(homework, grade, ctx.viewer.now)},
                            {"awaits_mark", grade.awaits_mark()},
                            {"parts", grade_parts_data(homework, grade)},
                            {"overridden", student.terms.grade.has_value()},
                            {"excused", student.terms.excused},
                            {"extended", homework.is_homework() && homework.due(student.terms) > homework.due()},
                            {"marks", std::move(marks)}});
    }
    return render_work_page(
        ctx, homework, "/grades", {.name = "classes/grades", .title = ctx.tr("Grades")},
        {{"id", homework.id},
         {"csv", work_address(homework, "/grades.csv")},
         {"platform", homework.classes.size() == 1 ? class_address(homework.classes.front(), "/platform") : ""},
         {"holding", holding_data(ctx, homework)},
         {"teaches", may_change_work(ctx, homework)},
         {"problems", homework_problems(ctx, homework, std::nullopt)},
         {"rows", std::move(rows)},
         {"by_hand", homework.hand_share > 0},
         {"progress", marking_progress_data(homework, progress)},
         {"average", average ? grade_text(average) : ""}});
}

Response download_grade_sheet(Context& ctx, const Request& request) {
    const auto sheet = named_sheet(ctx, request);
    return http::content("text/csv; charset=utf-8", service::grades_csv(sheet))
        .as_download(sheet.work.id + "-grades.csv");
}

// A sheet with the one student whom the address names, or with her team.
service::GradeSheet student_sheet(Context& ctx, const Request& request) {
    auto sheet = named_sheet(ctx, request);
    std::erase_if(sheet.grades, [&](const contest::Grade& grade) {
        return grade.student.id != request.param("name") && !grade.student.includes(request.param("name"));
    });
    if (sheet.grades.empty()) {
        throw_not_found();
    }
    return sheet;
}

Facts terms_facts(const Context& ctx, const service::GradeSheet& sheet) {
    const auto& terms = sheet.grades.front().student.terms;
    const auto& work = sheet.work;
    auto facts =
        work.is_homework()
            ? Facts{{"due", ctx.tr("Extension"), {terms.due ? dates::editable_time(*terms.due, work.zone) : ""}}}
            : time_facts(ctx, work, terms);
    facts.insert(facts.end(), {{"grade", ctx.tr("Grade"), {terms.grade ? fmt::to_string(*terms.grade) : ""}},
                               {"note", ctx.tr("Note for the student"), {terms.note}},
                               checkbox_fact("excused", ctx.tr("Excused"), terms.excused)});
    return facts;
}

// Empty for an entrant who is no student of the work's classes.
std::string term_address(const contest::Contest& work, const contest::Entrant& student) {
    const bool of_class =
        work.is_homework() || (!student.is_team() && std::ranges::count(work.classes, student.group) > 0);
    return of_class ? class_address(work.is_homework() ? work.classes.front() : student.group, student_path(student.id))
                    : "";
}

Response terms_page(Context& ctx, const Request& request, const std::string& error,
                    const boost::json::value& effect = nullptr) {
    const auto sheet = student_sheet(ctx, request);
    const auto& [homework, grades] = sheet;
    const auto& student = grades.front().student;
    const auto facts = terms_facts(ctx, sheet);
    Data data{
        {"name", student.name},
        {"id", student.id},
        {"action", request.path()},
        {"error", error},
        {"effect", effect},
        {"term", term_address(homework, student)},
        {"own_time", homework.is_homework() ? "" : time_sentence(ctx, homework, student)},
        {"time_over", ctx.viewer.now >= homework.closes(student.terms) || student.terms.has_special_time()},
        {"count_late", request.form.has("count_late")},
        {"submissions", http::with_query("/submissions", {{"contest", homework.id}, {"user", student.id}})},
        {"final", grade_text(grades.front().score())},
        {"overridden", student.terms.grade.has_value()},
        {"is_excused", student.terms.excused},
        {"extension",
         homework.is_homework() && student.terms.due ? time_data(homework.due(student.terms), homework.zone) : ""},
        {"parts", grade_parts_data(homework, grades.front())},
        {"marking_page", marking_address(homework.id, student.id)},
        {"earned", score_text(grades.front().earned)},
        {"problems", homework_problems(ctx, homework, grades.front())},
        {"teaches", may_change_work(ctx, homework)},
        {"ladder", homework.is_ladder()},
        {"form_version", version_of(facts)}};
    const auto typed = error.empty() && effect.is_null() ? fields_of(facts) : request.form;
    for (const auto& fact : facts) {
        data[fact.name] = typed.get(fact.name);
    }
    return render_work_page(ctx, homework, "/grades", {.name = "classes/terms", .title = student.name},
                            std::move(data));
}

Response show_terms(Context& ctx, const Request& request) {
    return terms_page(ctx, request, "");
}

service::TermsForm typed_grade(const Request& request) {
    return {.grade = request.filled("grade").value_or(""),
            .note = request.filled("note").value_or(""),
            .excused = request.form.has("excused")};
}

Response post_terms(Context& ctx, const Request& request) {
    const auto homework = service::editable_homework(ctx.app, ctx.viewer, request.param("id"));
    const auto facts = terms_facts(ctx, student_sheet(ctx, request));
    const auto unchanged = check_version(ctx, request, [&] { return terms_facts(ctx, student_sheet(ctx, request)); });
    const auto due = request.filled("due").value_or("");
    const auto again = [&](const std::string& error) { return terms_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        auto form = typed_grade(request);
        form.due = due == facts.front().values.front() ? std::nullopt : std::optional{due};
        service::set_student_terms(ctx.app, ctx.viewer, homework, request.param("name"), form);
        ctx.flash(ctx.tr("The homework is saved."));
        return http::see_other(homework_address(homework.id, "/grades"));
    });
}

Response post_entrant_terms(Context& ctx, const Request& request) {
    const auto contest = service::editable_contest(ctx.app, ctx.viewer, request.param("id"));
    const auto entrant = [&] { return student_sheet(ctx, request).grades.front().student; };
    const auto before = entrant();
    const auto unchanged = check_version(ctx, request, [&] { return terms_facts(ctx, student_sheet(ctx, request)); });
    const auto time = changed_time(request, contest, before.terms);
    const auto save = [&] {
        service::set_entrant_terms(ctx.app, ctx.viewer, contest, before.id, typed_grade(request), time);
    };
    const auto again = [&](const std::string& error) { return terms_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        if (const auto effect = previewed_effect(ctx, request, contest.id, save); !effect.is_null()) {
            return terms_page(ctx, request, "", effect);
        }
        save();
        ctx.flash(time.extra || time.sitting ? time_sentence(ctx, contest, entrant())
                                             : ctx.tr("The contest is saved."));
        return http::see_other(contest_address(contest.id, "/grades"));
    });
}

}  // namespace

Routes grade_routes() {
    return {{"GET", "/homework/{id}/grades", show_grade_sheet, Access::staff},
            {"GET", "/homework/{id}/grades.csv", download_grade_sheet, Access::staff},
            {"GET", "/homework/{id}/students/{name}", show_terms, Access::staff},
            {"POST", "/homework/{id}/students/{name}", post_terms, Access::staff},
            {"GET", "/contests/{id}/grades", show_grade_sheet, Access::staff},
            {"GET", "/contests/{id}/grades.csv", download_grade_sheet, Access::staff},
            {"GET", "/contests/{id}/students/{name}", show_terms, Access::staff},
            {"POST", "/contests/{id}/students/{name}", post_entrant_terms, Access::staff}};
}

}  // namespace gavel::web
