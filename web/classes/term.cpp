// A class's grades over the term: the whole sheet, and each student's page.
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/weighting.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/display.hpp"
#include "web/core/form_version.hpp"
#include "web/http/syntax.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

Data term_work_data(const contest::Contest& work) {
    return {{"title", work.title},
            {"address", work_address(work)},
            {"weight", fmt::to_string(work.term_weight)},
            {"unreleased", contest::withholds_marks(work)},
            {"counts", work.term_weight > 0}};
}

// For the partial classes/term_grade.
Data term_grade_data(const std::optional<service::TermGrade>& grade) {
    return {{"text", !grade                             ? "–"
                     : grade->open && grade->score == 0 ? ""
                                                        : score_text(grade->score)},
            {"open", grade && grade->open},
            {"awaits_mark", grade && grade->awaits_mark},
            {"late", grade && grade->late},
            {"excused", grade && grade->excused},
            {"dropped", grade && grade->dropped},
            {"overridden", grade && grade->overridden}};
}

std::string weight_field(const contest::Contest& work) {
    return "weight-" + work.id;
}

// The number of grades dropped, and then the weights.
Facts weighting_facts(Context& ctx, const Request& request) {
    const auto shown = service::find_class(ctx.app, ctx.viewer, request.param("id"));
    Facts facts{{"drop_lowest", ctx.tr("Lowest homework grades to drop"), {std::to_string(shown.drop_lowest)}}};
    for (const auto& work : service::weighable_work(ctx.app, ctx.viewer, shown.id)) {
        facts.push_back({weight_field(work), work.title, {fmt::to_string(work.term_weight)}});
    }
    return facts;
}

Data weighting_data(Context& ctx, const Request& request, const std::string& error) {
    const auto facts = weighting_facts(ctx, request);
    List fields;
    for (const auto& [name, label, values] : facts) {
        fields.push_back(Data{{"field", name},
                              {"label", label},
                              {"value", request.form.has(name) ? std::string{request.field(name)} : values.front()}});
    }
    Data data{{"error", error}, {"form_version", version_of(facts)}, {"drops", fields.front()}};
    fields.erase(fields.begin());
    data["weights"] = std::move(fields);
    return data;
}

Response term_page(Context& ctx, const Request& request, const std::string& error) {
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
    const bool weighs =
        may(ctx.viewer, Action::manage_class, sheet.id) && !service::find_class(ctx.app, ctx.viewer, sheet.id).archived;
    constexpr std::size_t most_narrow_columns = 8;
    return render_class_page(
        ctx, sheet.id, "/grades",
        {.name = "classes/term", .title = ctx.tr("Grades"), .wide = sheet.work.size() > most_narrow_columns},
        {{"work", std::move(work)},
         {"sends_grades", may(ctx.viewer, Action::manage_class, sheet.id)},
         {"rows", std::move(rows)},
         {"weighted", sheet.is_weighted()},
         {"drop_lowest", sheet.drop_lowest},
         {"weighting", weighs ? boost::json::value(weighting_data(ctx, request, error)) : nullptr}});
}

Response show_term(Context& ctx, const Request& request) {
    return term_page(ctx, request, "");
}

Response post_weighting(Context& ctx, const Request& request) {
    const auto taught = service::taught_class(ctx.app, ctx.viewer, request.param("id"));
    const auto unchanged = check_version(ctx, request, [&] { return weighting_facts(ctx, request); });
    service::WeightingForm form{.drop_lowest = request.filled("drop_lowest").value_or("")};
    // Work that was set since the form was opened has no field, and keeps its weight.
    for (const auto& work : service::weighable_work(ctx.app, ctx.viewer, taught.id)) {
        const auto typed = request.filled(weight_field(work)).value_or("");
        if (request.form.has(weight_field(work)) && typed != fmt::to_string(work.term_weight)) {
            form.weights[work.id] = typed;
        }
    }
    const auto again = [&](const std::string& error) { return term_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        service::set_weighting(ctx.app, ctx.viewer, taught, form);
        ctx.flash(ctx.tr("The weights are saved."));
        return http::see_other(class_address(taught.id, "/grades"));
    });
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
            if (may(ctx.viewer, Action::see_all_work, work)) {
                row["address"] = work_address(work, student_path(student.name));
            }
            row["ends"] = time_data(grade->due, work.zone);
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
                              {"has_average", line.average.has_value()},
                              {"weighted", sheet.is_weighted()},
                              {"drop_lowest", sheet.drop_lowest},
                              {"has_rows", !rows.empty()},
                              {"rows", std::move(rows)}});
}

}  // namespace

Routes term_routes() {
    return {{"GET", "/classes/{id}/grades", show_term, Access::staff},
            {"POST", "/classes/{id}/grades", post_weighting, Access::staff},
            {"GET", "/classes/{id}/grades.csv", download_term, Access::staff},
            {"GET", "/classes/{id}/students/{name}", show_student, Access::user}};
}

}  // namespace gavel::web
