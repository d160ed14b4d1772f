// The form that makes a contest of an uploaded archive or event feed.
#include "judge/service/contests/importing.hpp"

#include "judge/model/json.hpp"
#include "judge/service/contests/directory.hpp"
#include "problems/contest_listing.hpp"
#include "web/admin/jobs.hpp"
#include "web/admin/page.hpp"
#include "web/admin/problems/editor.hpp"
#include "web/admin/problems/uploads.hpp"
#include "web/contests/display.hpp"
#include "web/contests/routes.hpp"

namespace gavel::web {
namespace {

Response contest_import_page(Context& ctx, const http::Fields& typed, const std::string& error,
                             boost::json::value imported = nullptr) {
    return render_admin_page(
        ctx, "/admin/contests", {.name = "contests/admin/import", .title = ctx.tr("Import a contest")},
        {{"id", typed.get("id")}, {"start", typed.get("start")}, {"error", error}, {"imported", std::move(imported)}});
}

Response show_contest_import(Context& ctx, const Request& /*request*/) {
    return contest_import_page(ctx, {}, "");
}

// The report of a job is stored, and the contest may have been deleted since.
Data imported_contest_data(Context& ctx, const service::ContestImport& imported) {
    const auto contest = unless_refused([&] { return service::find_contest(ctx.app, ctx.viewer, imported.id); });
    List problems;
    for (const auto& problem : imported.problems.imported) {
        problems.push_back(
            Data{{"id", problem.id}, {"title", problem.title}, {"notes", message_list(ctx, problem.notes)}});
    }
    return {{"contest", contest ? contest_data(ctx, *contest) : boost::json::value{}},
            {"unmapped", contest && std::ranges::count(contest->problems, "", &contest::Problem::id) > 0},
            {"has_ghosts", imported.teams > 0},
            {"teams", imported.teams},
            {"submissions", imported.submissions},
            {"refusals", message_list(ctx, imported.problems.refusals)},
            {"warnings", message_list(ctx, imported.notes)},
            {"has_problems", !problems.empty()},
            {"problem_count", problems.size()},
            {"imported_problems", problems}};
}

std::string imported_contest_html(Context& ctx, const store::JobRecord& job) {
    return render_fragment(ctx, "contests/admin/imported",
                           imported_contest_data(ctx, decode<service::ContestImport>(job.findings)));
}

Response import_uploaded_contest(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return contest_import_page(ctx, request.form, error); };
    return act_on_form(ctx, again, [&] {
        const Admin admin = as_admin(ctx.viewer);
        const auto path = uploaded_source(request);
        const std::string id = request.filled("id").value_or("");
        const service::ContestForm form{.start = request.filled("start")};
        if (!problems::holds_files(path)) {
            const auto imported =
                service::import_feed(ctx.app, admin, id.empty() ? path.stem().string() : id, read_file(path), form);
            return contest_import_page(ctx, {}, "", imported_contest_data(ctx, imported));
        }
        return start_admin_job(ctx, contest_import_job, path.filename().string(),
                               [&app = ctx.app, admin, spool = request.spool, path, id, form](
                                   const service::JobProgress& report, const std::stop_token& /*stop*/) {
                                   return encode(service::import_contest(app, admin, id, path, form, report));
                               });
    });
}

}  // namespace

const JobKind contest_import_job{"contest_import", translatable("Import of {0}"), "/admin/contests",
                                 [](const store::JobRecord&) -> std::string { return "/admin/contests"; },
                                 imported_contest_html};

Routes contest_import_routes() {
    return {{"GET", "/admin/contests/import", show_contest_import},
            {"POST", "/admin/contests/import", import_uploaded_contest, Access::admin, Credentials::session, Lane::jobs,
             Body::upload, service::max_feed_size}};
}

}  // namespace gavel::web
