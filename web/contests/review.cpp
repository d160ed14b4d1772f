// The review of a contest: how the leaders got there, and how each problem went.
#include "judge/service/contests/scoreboard.hpp"
#include "web/contests/charts.hpp"
#include "web/contests/display.hpp"
#include "web/contests/frame.hpp"
#include "web/contests/routes.hpp"
#include "web/pages/explain/explanation.hpp"
#include "web/pages/results.hpp"

namespace gavel::web {
namespace {

Data problem_review_data(const Context& ctx, const contest::Contest& contest, std::size_t position,
                         const contest::ProblemReview& review) {
    List verdicts;
    for (const auto& [verdict, count] : review.verdicts) {
        verdicts.push_back(Data{{"verdict", verdict_data(ctx, verdict)}, {"count", count}});
    }
    List tests;
    for (const auto& test : review.failed_tests) {
        tests.push_back(Data{{"name", test.name}, {"count", test.failures}});
    }
    auto data = contest_problem_data(ctx, contest, position);
    data["submissions"] = review.submissions;
    data["tried_by"] = review.tried_by;
    data["solves"] = review.solves.size();
    data["upsolved_by"] = review.upsolved_by;
    data["first_solve"] = review.solves.empty() ? "" : ctx.tr("{0} min", minute_of(review.solves.front()));
    data["solves_path"] = solves_path(review.solves, contest.schedule.duration);
    data["verdicts"] = std::move(verdicts);
    data["has_failed_tests"] = !tests.empty();
    data["failed_tests"] = std::move(tests);
    return data;
}

Response show_review(Context& ctx, const Request& request) {
    const ContestFrame frame{ctx, request.param("id")};
    const auto& contest = frame.contest;
    const auto review = service::review_contest(ctx.app, ctx.viewer, contest.id);
    List problems;
    for (std::size_t i = 0; i < std::min(review.problems.size(), contest.problems.size()); ++i) {
        problems.push_back(problem_review_data(ctx, contest, i, review.problems[i]));
    }
    return render_contest_page(
        ctx, frame, "/review", {.name = "contests/review", .title = ctx.tr("Review"), .scripts = {"explain"}},
        {{"chart", progress_chart(review.leaders, contest.schedule, ctx.viewer.now - contest.schedule.start)},
         {"problems", problems},
         {"mistakes", frame.rights.all_work ? mistakes_data(ctx, contest.id) : boost::json::value{}}});
}

}  // namespace

Routes review_routes() {
    return {{"GET", "/contests/{id}/review", show_review, Access::anyone}};
}

}  // namespace gavel::web
