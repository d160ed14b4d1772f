// The one form that sets and edits homework.
#include "judge/contest/clock.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/homework.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/display.hpp"
#include "web/contests/problem_picker.hpp"
#include "web/core/errors.hpp"
#include "web/core/form_version.hpp"

namespace gavel::web {
namespace {

service::HomeworkForm posted_homework(const Request& request) {
    const auto typed = [&](std::string_view name) { return request.filled(name).value_or(""); };
    return {.title = typed("title"),
            .problems = typed("problems"),
            .hidden_copies = request.form.all("hidden_copy"),
            .start = typed("start"),
            .due = typed("due"),
            .late_until = typed("late_until"),
            .late_penalty = typed("late_penalty"),
            .partial = request.form.has("partial"),
            .feedback = request.filled("feedback")};
}

Facts homework_facts(const Context& ctx, const service::HomeworkForm& form) {
    const auto fact = [&](const char* name, std::string_view label, const std::optional<std::string>& value) {
        return Fact{name, ctx.tr(label), {value.value_or("")}};
    };
    return {fact("title", translatable("Title"), form.title),
            fact("problems", translatable("Problems"), form.problems),
            fact("start", translatable("Start"), form.start),
            fact("due", translatable("Due"), form.due),
            fact("late_until", translatable("Take late work until"), form.late_until),
            fact("late_penalty", translatable("Late penalty, in percent"), form.late_penalty),
            fact("feedback", translatable("Feedback until the end"), form.feedback),
            checkbox_fact("partial", ctx.tr("Passing some tests earns part of the score"), form.partial == true)};
}

Data homework_form_data(Context& ctx, const Request& request, const service::HomeworkForm& form,
                        const std::string& error) {
    Data data{{"action", request.path()},
              {"error", error},
              {"feedbacks", feedback_choices(ctx, form.feedback.value_or(""))},
              {"now", contest::format_time(std::chrono::floor<std::chrono::minutes>(ctx.viewer.now),
                                           ctx.app.settings.time_zone)}};
    for (const auto& fact : homework_facts(ctx, form)) {
        data[fact.name] = fact.values.empty() ? "" : fact.values.front();
    }
    return data;
}

ClassId taught_class(Context& ctx, const Request& request) {
    return service::find_class(ctx.app, ctx.viewer, request.param("id"), Action::run_contests).value().id;
}

Response new_homework_page(Context& ctx, const Request& request, const service::HomeworkForm& form,
                           const std::string& error) {
    auto data = homework_form_data(ctx, request, form, error);
    const ClassId class_id = taught_class(ctx, request);
    data["catalogue"] = problem_choices(ctx, {}, form.hidden_copies, class_id);
    data["address"] = "";
    return render_class_page(
        ctx, class_id, "",
        {.name = "classes/homework_form", .title = ctx.tr("New homework"), .scripts = {"contest_form"}},
        std::move(data));
}

Response show_new_homework(Context& ctx, const Request& request) {
    const auto earlier = service::list_homework(ctx.app, ctx.viewer, taught_class(ctx, request));
    return new_homework_page(ctx, request,
                             {.title = ctx.tr("Homework {0}", earlier.size() + 1),
                              .start = "now",
                              .partial = earlier.empty() || earlier.back().is_scored()},
                             "");
}

Response post_new_homework(Context& ctx, const Request& request) {
    const auto form = posted_homework(request);
    const auto made = service::create_homework(ctx.app, ctx.viewer, "", taught_class(ctx, request), form);
    if (!made) {
        return refused(new_homework_page(ctx, request, form, ctx.message(made.error())), made.error());
    }
    ctx.flash(ctx.tr("The homework is saved."));
    return http::see_other(homework_address(made->id));
}

contest::Contest taught_homework(Context& ctx, const Request& request) {
    return service::find_homework(ctx.app, ctx.viewer, request.param("id"), Action::run_contests).value();
}

Response homework_editor(Context& ctx, const Request& request, const std::string& error) {
    const auto homework = taught_homework(ctx, request);
    const auto stored = service::homework_form_of(homework);
    auto data = homework_form_data(ctx, request, error.empty() ? stored : posted_homework(request), error);
    data["catalogue"] = problem_choices(ctx, homework, request.form.all("hidden_copy"), homework.classes.front());
    data["address"] = homework_address(homework.id);
    data["form_version"] = version_of(homework_facts(ctx, stored));
    return render_homework_page(ctx, homework, "/edit",
                                {.name = "classes/homework_form", .title = ctx.tr("Edit"), .scripts = {"contest_form"}},
                                std::move(data));
}

Response show_homework_editor(Context& ctx, const Request& request) {
    return homework_editor(ctx, request, "");
}

Response post_homework_edit(Context& ctx, const Request& request) {
    const auto homework = taught_homework(ctx, request);
    const auto unchanged = check_version(
        ctx, request, [&] { return homework_facts(ctx, service::homework_form_of(taught_homework(ctx, request))); });
    if (const auto saved = service::edit_homework(ctx.app, ctx.viewer, homework.id, posted_homework(request)); !saved) {
        return refused(homework_editor(ctx, request, ctx.message(saved.error())), saved.error());
    }
    ctx.flash(ctx.tr("The homework is saved."));
    return http::see_other(homework_address(homework.id));
}

Response post_homework_deletion(Context& ctx, const Request& request) {
    const auto homework = taught_homework(ctx, request);
    service::delete_homework(ctx.app, ctx.viewer, homework.id).value();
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
