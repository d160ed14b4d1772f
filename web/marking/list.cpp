// Who is marked, and the release of the marks.
#include "web/classes/display.hpp"
#include "web/contests/display.hpp"
#include "web/core/form_version.hpp"
#include "web/marking/marking.hpp"

namespace gavel::web {
namespace {

Response show_marking_list(Context& ctx, const Request& request) {
    const auto homework = service::markable_homework(ctx.app, ctx.viewer, request.param("id"));
    const auto sheet = service::grade_sheet(ctx.app, ctx.viewer, homework.id);
    const auto markings = service::markings_of(ctx.app, sheet);
    List rows;
    for (std::size_t i = 0; const auto& grade : sheet.grades) {
        rows.push_back(Data{{"id", grade.student.id},
                            {"name", grade.student.name},
                            {"state", marking_state_data(homework, grade, markings[i++])},
                            {"parts", grade_parts_data(sheet.work, grade)},
                            {"grade", grade.awaits_mark() ? "" : grade_text(grade.score())}});
    }
    const auto next = service::next_to_mark(markings, 0);
    const bool may_release = may_change_work(ctx, homework);
    return render_homework_page(ctx, homework, "/marking", {.name = "marking/list", .title = ctx.tr("Marking")},
                                {{"progress", marking_progress_data(homework, service::progress_of(markings))},
                                 {"next", next ? marking_address(homework.id, sheet.grades[*next].student.id) : ""},
                                 {"release", may_release ? homework_address(homework.id, "/release") : ""},
                                 {"has_share", homework.hand_share > 0},
                                 {"rows", std::move(rows)}});
}

Facts release_facts(const Context& ctx, const contest::Contest& homework, const service::MarkingProgress& progress) {
    Facts facts{checkbox_fact("was_released", ctx.tr("Marks released"), homework.marks_released)};
    if (!homework.marks_released) {
        facts.push_back({"unmarked", ctx.tr("Not marked"), {std::to_string(progress.unmarked)}});
        facts.push_back({"outdated", ctx.tr("Changed since it was marked"), {std::to_string(progress.outdated)}});
    }
    return facts;
}

Response show_release(Context& ctx, const Request& request) {
    const auto homework = service::editable_homework(ctx.app, ctx.viewer, request.param("id"));
    const auto effect = service::release_effect(ctx.app, ctx.viewer, homework);
    return render_homework_page(ctx, homework, "/marking", {.name = "marking/release", .title = ctx.tr("Marking")},
                                {{"action", request.path()},
                                 {"list", marking_address(homework.id)},
                                 {"released", homework.marks_released},
                                 {"marks", effect.progress.marked + effect.progress.outdated},
                                 {"unmarked", effect.progress.unmarked},
                                 {"outdated", effect.progress.outdated},
                                 {"comments", effect.comments},
                                 {"still_working", effect.still_working},
                                 {"form_version", version_of(release_facts(ctx, homework, effect.progress))}});
}

Response post_release(Context& ctx, const Request& request) {
    const auto homework = service::editable_homework(ctx.app, ctx.viewer, request.param("id"));
    const auto unchanged = check_version(ctx, request, [&] {
        const auto current = service::editable_homework(ctx.app, ctx.viewer, request.param("id"));
        return release_facts(ctx, current, service::release_effect(ctx.app, ctx.viewer, current).progress);
    });
    const bool released = request.field("marks") == "release";
    service::set_marks_released(ctx.app, ctx.viewer, homework, released);
    ctx.flash(released ? ctx.tr("The marks are released.") : ctx.tr("The marks are hidden again."));
    return http::see_other(marking_address(homework.id));
}

}  // namespace

Routes marking_list_routes() {
    return {{"GET", "/homework/{id}/marking", show_marking_list, Access::staff},
            {"GET", "/homework/{id}/release", show_release, Access::staff},
            {"POST", "/homework/{id}/release", post_release, Access::staff}};
}

}  // namespace gavel::web
