// The admin's first page: first steps, the queue, judge errors and workers; and the record of admin actions.
#include "judge/service/judging/workers.hpp"
#include "judge/service/operations/first_steps.hpp"
#include "judge/service/operations/health.hpp"
#include "judge/service/operations/oversight.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/pages/results.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

Data submission_line(const Context& ctx, const Submission& submission) {
    return {{"id", number(submission.id)},
            {"problem", submission.problem},
            {"author", submission.user_display_name},
            {"submitted", time_data(submission.submitted_at, ctx.app.settings.time_zone)}};
}

List worker_lines(const Context& ctx) {
    List lines;
    for (const auto& worker : std::vector{*ctx.app.activity.workers.lock()}) {
        lines.push_back(Data{{"name", worker.name},
                             {"languages", fmt::format("{}", fmt::join(worker.languages, " "))},
                             {"slots", worker.slots},
                             {"busy", worker.busy},
                             {"seen", time_data(worker.last_seen, ctx.app.settings.time_zone)},
                             {"connected", worker.connected},
                             {"trouble", ctx.message(worker.trouble)}});
    }
    return lines;
}

Data status_data(Context& ctx) {
    const service::Oversight oversight = service::oversee(ctx.app);
    List queue;
    for (const auto& entry : oversight.head_of_queue) {
        Data line = submission_line(ctx, entry.submission);
        line["started"] = entry.started;
        line["rejudge"] = entry.rejudge;
        queue.push_back(std::move(line));
    }
    List errors;
    for (const auto& error : oversight.judge_errors) {
        Data line = submission_line(ctx, error.submission);
        line["cause"] = ctx.message(error.cause);
        errors.push_back(std::move(line));
    }
    const List workers = worker_lines(ctx);
    List troubles;
    for (const auto& trouble : service::troubles(ctx.app)) {
        troubles.emplace_back(ctx.message(trouble));
    }
    return {{"depth", oversight.queue_depth},
            {"slots", ctx.app.settings.slots},
            {"queue", queue},
            {"has_errors", !errors.empty()},
            {"errors", errors},
            {"troubles", troubles},
            {"uses_workers", service::uses_workers(ctx.app)},
            {"has_workers", !workers.empty()},
            {"workers", workers}};
}

// Null once all are done.
boost::json::value first_steps_data(Context& ctx) {
    const service::FirstSteps steps = service::first_steps(ctx.app);
    if (steps.done()) {
        return nullptr;
    }
    return Data{{"reachable", steps.reachable},
                {"has_students", steps.has_students},
                {"has_own_problem", steps.has_own_problem},
                {"has_work", steps.has_work},
                {"backed_up", steps.backed_up}};
}

Response show_overview(Context& ctx, const Request& /*request*/) {
    Data data = status_data(ctx);
    data["first_steps"] = first_steps_data(ctx);
    return render_admin_page(
        ctx, "/admin", {.name = "admin/overview", .title = ctx.tr("Admin"), .live = "/admin/events"}, std::move(data));
}

Response follow_overview(Context& ctx, const Request& /*request*/) {
    return live_admin_page(ctx, {store::topic::queue}, [](Context& now) {
        return LiveView{.regions = {{"status", render_fragment(now, "admin/status", status_data(now))}},
                        .again_within = std::chrono::seconds{5}};
    });
}

Response show_actions(Context& ctx, const Request& /*request*/) {
    List actions;
    for (const auto& action : service::recent_admin_actions(ctx.app)) {
        actions.push_back(Data{{"at", time_data(action.at, ctx.app.settings.time_zone)},
                               {"admin", action.admin.value_or("")},
                               {"action", action.action}});
    }
    return render_admin_page(ctx, "/admin/actions", {.name = "admin/actions", .title = ctx.tr("Admin actions")},
                             {{"has_actions", !actions.empty()}, {"actions", actions}});
}

}  // namespace

Routes admin_overview_routes() {
    return {{"GET", "/admin", show_overview},
            {"GET", "/admin/events", follow_overview},
            {"GET", "/admin/actions", show_actions}};
}

}  // namespace gavel::web
