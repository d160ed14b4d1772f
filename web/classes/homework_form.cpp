// The one form that sets and edits homework.
#include "judge/model/dates.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/homework.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/display.hpp"
#include "web/contests/problem_picker.hpp"
#include "web/core/errors.hpp"
#include "web/core/setting_fields.hpp"

namespace gavel::web {
namespace {

service::HomeworkForm posted_homework(const Request& request) {
    auto form = posted_settings(request.form, service::homework_settings());
    form.hidden_copies = request.form.all("hidden_copy");
    return form;
}

Facts homework_facts(Context& ctx, const contest::Contest& homework) {
    return setting_facts(ctx, service::homework_settings(), homework);
}

Data homework_form_data(Context& ctx, const Request& request, const http::Fields& typed, const std::string& error) {
    return {{"action", request.path()},
            {"error", error},
            {"typed", typed_data(typed, service::homework_settings())},
            {"languages", language_choices(ctx, typed.all("language"))},
            {"feedbacks", feedback_choices(ctx, typed.get("feedback"))},
            {"now",
             dates::format_time(std::chrono::floor<std::chrono::minutes>(ctx.viewer.now), ctx.app.settings.time_zone)}};
}

service::TaughtClass taught_class(Context& ctx, const Request& request) {
    return service::taught_class(ctx.app, ctx.viewer, request.param("id"));
}

Response new_homework_page(Context& ctx, const Request& request, const http::Fields& typed, const std::string& error) {
    auto data = homework_form_data(ctx, request, typed, error);
    const ClassId class_id = taught_class(ctx, request).id;
    data["catalogue"] = problem_choices(ctx, {}, typed.all("hidden_copy"), class_id);
    data["address"] = "";
    return render_class_page(
        ctx, class_id, "",
        {.name = "classes/homework_form", .title = ctx.tr("New homework"), .scripts = {"contest_form"}},
        std::move(data));
}

Response show_new_homework(Context& ctx, const Request& request) {
    auto earlier = service::list_homework(ctx.app, ctx.viewer, taught_class(ctx, request).id);
    std::erase_if(earlier, [](const contest::Contest& each) { return each.is_ladder(); });
    const bool partial = earlier.empty() || earlier.back().is_scored();
    return new_homework_page(ctx, request,
                             {{"title", ctx.tr("Homework {0}", earlier.size() + 1)},
                              {"start", "now"},
                              {"weight", "1"},
                              {"partial", partial ? "on" : ""}},
                             "");
}

Response post_new_homework(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return new_homework_page(ctx, request, request.form, error); };
    return act_on_form(ctx, again, [&] {
        const auto made =
            service::create_homework(ctx.app, ctx.viewer, "", taught_class(ctx, request), posted_homework(request));
        ctx.flash(ctx.tr("The homework is saved."));
        return http::see_other(homework_address(made.id));
    });
}

service::EditableHomework taught_homework(Context& ctx, const Request& request) {
    return service::editable_homework(ctx.app, ctx.viewer, request.param("id"));
}

Response homework_editor(Context& ctx, const Request& request, const std::string& error) {
    const auto homework = taught_homework(ctx, request);
    const auto facts = homework_facts(ctx, homework);
    auto data = homework_form_data(ctx, request, error.empty() ? fields_of(facts) : request.form, error);
    data["catalogue"] = problem_choices(ctx, homework, request.form.all("hidden_copy"), homework.classes.front());
    data["address"] = homework_address(homework.id);
    data["form_version"] = version_of(facts);
    return render_homework_page(ctx, homework, "/edit",
                                {.name = "classes/homework_form", .title = ctx.tr("Edit"), .scripts = {"contest_form"}},
                                std::move(data));
}

Response show_homework_editor(Context& ctx, const Request& request) {
    return homework_editor(ctx, request, "");
}

Response post_homework_edit(Context& ctx, const Request& request) {
    const auto homework = taught_homework(ctx, request);
    const auto unchanged =
        check_version(ctx, request, [&] { return homework_facts(ctx, taught_homework(ctx, request)); });
    const auto again = [&](const std::string& error) { return homework_editor(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        service::edit_homework(ctx.app, ctx.viewer, homework, posted_homework(request));
        ctx.flash(ctx.tr("The homework is saved."));
        return http::see_other(homework_address(homework.id));
    });
}

Response post_homework_deletion(Context& ctx, const Request& request) {
    const auto homework = taught_homework(ctx, request);
    service::delete_homework(ctx.app, ctx.viewer, homework);
    ctx.flash(ctx.tr("The homework is deleted."));
    return http::see_other(class_address(homework.classes.front()));
}

}  // namespace

Routes homework_form_routes() {
    return {{"GET", "/classes/{id}/homework", show_new_homework, Access::staff},
            {"POST", "/classes/{id}/homework", post_new_homework, Access::staff},
            {"GET", "/homework/{id}/edit", show_homework_editor, Access::staff},
            {"POST", "/homework/{id}/edit", post_homework_edit, Access::staff},
            {"POST", "/homework/{id}/delete", post_homework_deletion, Access::staff}};
}

}  // namespace gavel::web
