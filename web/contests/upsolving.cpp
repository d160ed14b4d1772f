// What the viewer has left to solve of past contests.
#include "judge/service/contests/upsolving.hpp"

#include "web/contests/display.hpp"
#include "web/contests/paging.hpp"
#include "web/contests/routes.hpp"
#include "web/core/page.hpp"

namespace gavel::web {
namespace {

Data contest_left_data(Context& ctx, service::ContestLeft left) {
    service::order_by_solves(ctx.app, ctx.viewer, left);
    List problems;
    for (const auto& [position, solves] : left.problems) {
        auto problem = contest_problem_data(ctx, left.contest, position);
        problem["solves"] = solves;
        problems.push_back(std::move(problem));
    }
    return {{"contest", contest_data(ctx, left.contest)},
            {"frozen", left.contest.is_frozen(ctx.viewer.now)},
            {"problems", std::move(problems)}};
}

Response show_upsolving(Context& ctx, const Request& request) {
    constexpr std::size_t contests_per_page = 10;
    const auto& only = request.query.get("contest");
    const auto all = service::left_to_upsolve(ctx.app, ctx.viewer, only.empty() ? std::nullopt : std::optional{only});
    const Paging paging{request.query, all.size(), contests_per_page};
    List contests;
    for (const auto& left : paging.of(all)) {
        contests.push_back(contest_left_data(ctx, left));
    }
    return render_page(ctx, {.name = "contests/upsolving", .title = ctx.tr("Left to solve"), .section = "contests"},
                       {{"contests", std::move(contests)}, {"pager", paging.data("/upsolving", {})}});
}

}  // namespace

Routes upsolving_routes() {
    return {{"GET", "/upsolving", show_upsolving, Access::user}};
}

}  // namespace gavel::web
