// A problem's revisions, going back to one, and deleting it with all of them.
#include "judge/model/permissions.hpp"
#include "judge/service/problems/deleting.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "support/strings.hpp"
#include "web/admin/page.hpp"
#include "web/admin/problems/editor.hpp"
#include "web/admin/problems/routes.hpp"
#include "web/contests/paging.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

Facts history_facts(const Context& ctx, const Problem& problem) {
    return {{"latest", ctx.tr("Latest revision"), {std::to_string(number(problem.revision))}}};
}

Response show_history(Context& ctx, const Request& request) {
    const auto problem = admin_problem(ctx, request);
    const Paging paging{request.query, static_cast<std::size_t>(number(problem.revision))};
    const auto revisions = service::revisions_of(ctx.app, problem, static_cast<int>(paging.end()));
    List lines;
    for (const Revision& revision : paging.of(revisions)) {
        lines.push_back(Data{{"number", number(revision.number)},
                             {"at", time_data(revision.made_at, ctx.app.settings.time_zone)},
                             {"author", revision.author.value_or(ctx.tr("Command line"))},
                             {"changes", message_list(ctx, revision.changes)},
                             {"latest", revision.number == problem.revision}});
    }
    return render_admin_page(ctx, "/admin/problems",
                             {.name = "admin/problems/history", .title = ctx.tr("History of {0}", problem.title)},
                             {{"id", problem.id},
                              {"heading", problem.title},
                              {"revisions", lines},
                              {"pager", paging.data(request.path(), {})},
                              {"form_version", version_of(history_facts(ctx, problem))}});
}

Response revert_to_revision(Context& ctx, const Request& request) {
    const auto problem = admin_problem(ctx, request);
    const auto unchanged = check_version(ctx, request, [&] { return history_facts(ctx, admin_problem(ctx, request)); });
    const RevisionNumber to{parse_number<std::int64_t>(request.field("to")).value_or(0)};
    service::revert_problem(ctx.app, ctx.viewer, problem, to);
    ctx.flash(
        ctx.tr("The problem is as it was in revision {0}. Earlier verdicts stand until you rejudge.", number(to)));
    return http::see_other(admin_address(problem) + "/history");
}

Facts deletion_facts(const Context& ctx, const Problem& problem, const service::ProblemUse& use) {
    Facts facts = history_facts(ctx, problem);
    facts.push_back({"submissions", ctx.tr("Submissions"), {std::to_string(use.submissions)}});
    Fact& contests = facts.emplace_back(Fact{"contests", ctx.tr("Contests"), {}});
    std::ranges::transform(use.contests, std::back_inserter(contests.values), &service::ProblemUse::InContest::id);
    return facts;
}

Response deletion_page(Context& ctx, const Problem& problem, const std::string& error) {
    const service::ProblemUse use = service::use_of(ctx.app, problem);
    List contests;
    for (const auto& [id, title] : use.contests) {
        contests.push_back(Data{{"contest", id}, {"title", title}});
    }
    ctx.here = admin_address(problem) + "/delete";
    return render_admin_page(ctx, "/admin/problems",
                             {.name = "admin/problems/delete", .title = ctx.tr("Delete {0}", problem.title)},
                             {{"id", problem.id},
                              {"heading", problem.title},
                              {"tests", problem.tests},
                              {"revisions", number(problem.revision)},
                              {"in_use", use.any()},
                              {"deletable", !use.any() || may(ctx.viewer, Action::administer)},
                              {"submissions", use.submissions},
                              {"users", use.users},
                              {"contests", contests},
                              {"error", error},
                              {"form_version", version_of(deletion_facts(ctx, problem, use))}});
}

Response show_deletion(Context& ctx, const Request& request) {
    return deletion_page(ctx, admin_problem(ctx, request), "");
}

Response delete_whole_problem(Context& ctx, const Request& request) {
    const auto problem = admin_problem(ctx, request);
    const auto unchanged = check_version(ctx, request, [&] {
        return deletion_facts(ctx, admin_problem(ctx, request), service::use_of(ctx.app, problem));
    });
    const auto again = [&](const std::string& error) { return deletion_page(ctx, problem, error); };
    return act_on_form(ctx, again, [&] {
        service::delete_problem(ctx.app, ctx.viewer, problem, request.form.has("force"));
        ctx.flash(ctx.tr("The problem {0} is deleted.", problem.id));
        return http::see_other("/admin/problems");
    });
}

}  // namespace

Routes admin_history_routes() {
    return {
        {"GET", "/admin/problems/{id}/history", show_history, Access::staff},
        {"POST", "/admin/problems/{id}/revert", revert_to_revision, Access::staff},
        {"GET", "/admin/problems/{id}/delete", show_deletion, Access::staff},
        {"POST", "/admin/problems/{id}/delete", delete_whole_problem, Access::staff, Credentials::session, Lane::jobs}};
}

}  // namespace gavel::web
