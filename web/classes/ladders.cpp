// A ladder's page, its students' progress, and the form that sets and edits it.
#include "web/classes/ladders.hpp"

#include "judge/service/classes/ladders.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/display.hpp"
#include "web/contests/problem_picker.hpp"
#include "web/core/errors.hpp"
#include "web/core/setting_fields.hpp"

namespace gavel::web {
namespace {

Data section_progress(const service::Section& section, const contest::Grade& grade) {
    return {{"solved", section.solved_in(grade)}, {"count", section.positions.size()}};
}

service::EditableHomework taught_ladder(Context& ctx, const Request& request) {
    auto ladder = service::editable_homework(ctx.app, ctx.viewer, request.param("id"));
    service::require_ladder(ladder);
    return ladder;
}

Data ladder_form_data(Context& ctx, const Request& request, const http::Fields& typed, const std::string& error) {
    return {{"action", request.path()},
            {"error", error},
            {"address", ""},
            {"typed", typed_data(typed, service::ladder_settings())},
            {"catalogue", problem_choices(ctx, {}, {})}};
}

Response new_ladder_page(Context& ctx, const Request& request, const std::string& error) {
    return render_class_page(
        ctx, service::taught_class(ctx.app, ctx.viewer, request.param("id")).id, "",
        {.name = "classes/ladder_form", .title = ctx.tr("New ladder"), .scripts = {"contest_form"}},
        ladder_form_data(ctx, request, request.form, error));
}

Response show_new_ladder(Context& ctx, const Request& request) {
    return new_ladder_page(ctx, request, "");
}

Response back_to_ladder(Context& ctx, const contest::Contest& saved) {
    ctx.flash(ctx.tr("The ladder is saved."));
    return http::see_other(homework_address(saved.id));
}

Response post_new_ladder(Context& ctx, const Request& request) {
    const auto owner = service::taught_class(ctx.app, ctx.viewer, request.param("id"));
    const auto form = posted_settings(request.form, service::ladder_settings());
    const auto again = [&](const std::string& error) { return new_ladder_page(ctx, request, error); };
    return act_on_form(
        ctx, again, [&] { return back_to_ladder(ctx, service::create_ladder(ctx.app, ctx.viewer, "", owner, form)); });
}

Facts ladder_facts(Context& ctx, const Request& request) {
    return setting_facts(ctx, service::ladder_settings(), contest::Contest{taught_ladder(ctx, request)});
}

Response ladder_editor(Context& ctx, const Request& request, const std::string& error) {
    const auto ladder = taught_ladder(ctx, request);
    const auto facts = ladder_facts(ctx, request);
    auto data = ladder_form_data(ctx, request, error.empty() ? fields_of(facts) : request.form, error);
    data["address"] = homework_address(ladder.id);
    data["form_version"] = version_of(facts);
    return render_homework_page(ctx, ladder, "/ladder",
                                {.name = "classes/ladder_form", .title = ctx.tr("Edit"), .scripts = {"contest_form"}},
                                std::move(data));
}

Response show_ladder_editor(Context& ctx, const Request& request) {
    return ladder_editor(ctx, request, "");
}

Response post_ladder_edit(Context& ctx, const Request& request) {
    const auto ladder = taught_ladder(ctx, request);
    const auto unchanged = check_version(ctx, request, [&] { return ladder_facts(ctx, request); });
    const auto form = posted_settings(request.form, service::ladder_settings());
    const auto again = [&](const std::string& error) { return ladder_editor(ctx, request, error); };
    return act_on_form(ctx, again,
                       [&] { return back_to_ladder(ctx, service::edit_ladder(ctx.app, ctx.viewer, ladder, form)); });
}

}  // namespace

http::Response ladder_page(Context& ctx, const contest::Contest& ladder, const std::optional<contest::Grade>& own,
                           Data data) {
    List sections;
    for (const auto& section : service::sections_of(ladder)) {
        List problems;
        for (const std::size_t position : section.positions) {
            problems.push_back(data.at("problems").at(position));
        }
        sections.push_back(Data{{"section", section.name},
                                {"progress", own ? boost::json::value(section_progress(section, *own)) : nullptr},
                                {"problems", std::move(problems)}});
    }
    data["sections"] = std::move(sections);
    return render_homework_page(ctx, ladder, "", {.name = "classes/ladder", .scripts = {"statement"}}, std::move(data));
}

http::Response ladder_progress_page(Context& ctx, const service::GradeSheet& sheet) {
    const auto& ladder = sheet.work;
    const auto sections = service::sections_of(ladder);
    List headings;
    for (const auto& section : sections) {
        headings.push_back(Data{{"section", section.name}});
    }
    List rows;
    for (const auto& grade : sheet.grades) {
        List progress;
        for (const auto& section : sections) {
            progress.push_back(section_progress(section, grade));
        }
        rows.push_back(Data{{"name", grade.student.name},
                            {"page", homework_address(ladder.id, student_path(grade.student.id))},
                            {"total", std::ranges::count_if(grade.marks, &contest::Mark::solved)},
                            {"progress", std::move(progress)}});
    }
    return render_homework_page(ctx, ladder, "/grades",
                                {.name = "classes/ladder_progress", .title = ctx.tr("Progress")},
                                {{"id", ladder.id}, {"headings", std::move(headings)}, {"rows", std::move(rows)}});
}

Routes ladder_routes() {
    return {{"GET", "/classes/{id}/ladder", show_new_ladder, Access::staff},
            {"POST", "/classes/{id}/ladder", post_new_ladder, Access::staff},
            {"GET", "/homework/{id}/ladder", show_ladder_editor, Access::staff},
            {"POST", "/homework/{id}/ladder", post_ladder_edit, Access::staff}};
}

}  // namespace gavel::web
