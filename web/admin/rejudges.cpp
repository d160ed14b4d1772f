// Rejudging in the browser, which always begins as a preview.
#include "judge/service/judging/rejudging.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/errors.hpp"
#include "web/pages/results.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

constexpr std::size_t most_listed_changes = 1000;

Data rejudge_line(const Context& ctx, const Rejudge& rejudge) {
    return {{"id", number(rejudge.id)},
            {"scope", rejudge.scope},
            {"created", time_data(rejudge.created_at, ctx.app.settings.time_zone)},
            {"total", rejudge.total},
            {"finished", rejudge.finished},
            {"complete", rejudge.finished == rejudge.total},
            {"preview", rejudge.state == RejudgeState::preview},
            {"applied", rejudge.state == RejudgeState::applied},
            {"discarded", rejudge.state == RejudgeState::discarded}};
}

Response rejudges_page(Context& ctx, const http::Fields& typed, const std::string& error) {
    List problems;
    for (const auto& [problem, progress] : service::list_problems(ctx.app, ctx.viewer)) {
        problems.push_back(option_data(problem.id, title_of(problem, ctx.locale), typed.get("problem")));
    }
    List rejudges;
    for (const Rejudge& rejudge : service::recent_rejudges(ctx.app, ctx.viewer)) {
        rejudges.push_back(rejudge_line(ctx, rejudge));
    }
    return render_admin_page(ctx, "/admin/rejudges", {.name = "admin/rejudges", .title = ctx.tr("Rejudges")},
                             {{"error", error},
                              {"problems", problems},
                              {"contest", typed.get("contest")},
                              {"submission", typed.get("submission")},
                              {"has_rejudges", !rejudges.empty()},
                              {"rejudges", rejudges}});
}

Response show_rejudges(Context& ctx, const Request& request) {
    return rejudges_page(ctx, request.query, "");
}

RejudgeId start_typed_rejudge(Context& ctx, const Request& request) {
    service::RejudgeScope scope{.problem = request.filled("problem"), .contest = request.filled("contest")};
    if (const auto typed = request.filled("submission")) {
        const auto id = parse_number<std::int64_t>(*typed);
        if (!id) {
            throw Refused{service::no_such_submission(*typed)};
        }
        scope.submission = SubmissionId{*id};
    }
    return service::start_rejudge(ctx.app, ctx.viewer, service::allowed_scope(ctx.app, ctx.viewer, scope), true);
}

Response preview_rejudge(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return rejudges_page(ctx, request.form, error); };
    return act_on_form(ctx, again, [&] {
        const auto id = start_typed_rejudge(ctx, request);
        return http::see_other(fmt::format("/admin/rejudges/{}", number(id)));
    });
}

Data rejudge_data(Context& ctx, const service::RejudgeView& view) {
    List changes;
    for (const VerdictChange& change :
         std::span{view.changes}.first(std::min(view.changes.size(), most_listed_changes))) {
        const bool same_verdict = change.before == change.after;
        changes.push_back(
            Data{{"submission", number(change.submission)},
                 {"user", change.user_name},
                 {"problem", change.problem},
                 {"before", change.before ? boost::json::value(verdict_data(ctx, *change.before)) : nullptr},
                 {"after", verdict_data(ctx, change.after)},
                 {"score_before", same_verdict ? score_text(change.score_before) : ""},
                 {"score_after", same_verdict ? score_text(change.score_after) : ""}});
    }
    Data data = rejudge_line(ctx, view.rejudge);
    data["outdated"] = view.outdated ? ctx.message(*view.outdated) : "";
    data["changed"] = view.changes.size();
    data["changes"] = std::move(changes);
    return data;
}

bool is_settled(const Rejudge& rejudge) {
    return rejudge.finished == rejudge.total;
}

Response show_rejudge(Context& ctx, const Request& request) {
    const auto view = service::view_rejudge(ctx.app, ctx.viewer, id_param<RejudgeId>(request, "id"));
    const bool settled = is_settled(view.rejudge);
    return render_admin_page(ctx, "/admin/rejudges",
                             {.name = "admin/rejudge",
                              .title = ctx.tr("Rejudges"),
                              .live = settled ? "" : std::string{request.path()} + "/events",
                              .refresh_without_script = !settled},
                             rejudge_data(ctx, view));
}

Response follow_rejudge(Context& ctx, const Request& request) {
    const auto id = service::view_rejudge(ctx.app, ctx.viewer, id_param<RejudgeId>(request, "id")).rejudge.id;
    return live_staff_page(ctx, {store::topic::queue}, [id](Context& now) {
        const auto view = service::view_rejudge(now.app, now.viewer, id);
        return LiveView{.regions = {{"rejudge", render_fragment(now, "admin/rejudge_state", rejudge_data(now, view))}},
                        .finished = is_settled(view.rejudge)};
    });
}

Response settle_rejudge(Context& ctx, const Request& request) {
    const auto id = id_param<RejudgeId>(request, "id");
    // The page itself says why: it has been decided meanwhile, or is out of date.
    const auto again = [&](const std::string& /*error*/) { return show_rejudge(ctx, request); };
    return act_on_form(ctx, again, [&] {
        service::decide_rejudge(ctx.app, ctx.viewer, service::own_rejudge(ctx.app, ctx.viewer, id),
                                request.field("decision") == "apply");
        return http::see_other(fmt::format("/admin/rejudges/{}", number(id)));
    });
}

}  // namespace

Routes admin_rejudge_routes() {
    return {{"GET", "/admin/rejudges", show_rejudges, Access::staff},
            {"POST", "/admin/rejudges", preview_rejudge, Access::staff},
            {"GET", "/admin/rejudges/{id}", show_rejudge, Access::staff},
            {"GET", "/admin/rejudges/{id}/events", follow_rejudge, Access::staff},
            {"POST", "/admin/rejudges/{id}", settle_rejudge, Access::staff}};
}

}  // namespace gavel::web
