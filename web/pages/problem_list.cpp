#include "web/pages/problem_list.hpp"

#include <boost/describe/enum_from_string.hpp>
#include <boost/describe/enum_to_string.hpp>

#include <algorithm>
#include <map>

#include "judge/model/permissions.hpp"
#include "judge/service/operations/first_steps.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/search.hpp"
#include "support/strings.hpp"
#include "web/contests/frame.hpp"
#include "web/contests/paging.hpp"
#include "web/core/page.hpp"
#include "web/pages/statement.hpp"
#include "web/routes.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

using service::ListedProblem;
using service::Progress;

service::ProblemFilter problem_filter(const http::Fields& query) {
    service::ProblemFilter filter{
        .words = query.get("q"), .tag = query.get("tag"), .difficulty = parse_number<int>(query.get("difficulty"))};
    if (Progress progress{}; boost::describe::enum_from_string(query.get("status").c_str(), progress)) {
        filter.progress = progress;
    }
    return filter;
}

// Each menu offers what some problem has, and how many do.
Data filter_menus(const Context& ctx, const http::Fields& query, const std::vector<ListedProblem>& problems) {
    std::map<std::string, std::pair<std::string, int>> tags;  // By the lower case: a spelling, and the count.
    std::map<int, int> difficulties;
    for (const auto& [problem, progress] : problems) {
        for (const std::string& tag : problem.tags) {
            ++tags.try_emplace(lower_case(tag), tag, 0).first->second.second;
        }
        ++difficulties[problem.difficulty];
    }
    difficulties.erase(0);
    List tag_options;
    for (const auto& [key, use] : tags) {
        tag_options.push_back(
            option_data(key, fmt::format("{} ({})", use.first, use.second), lower_case(query.get("tag"))));
    }
    List difficulty_options;
    for (const auto& [level, count] : difficulties) {
        difficulty_options.push_back(option_data(std::to_string(level),
                                                 fmt::format("{} ({})", ctx.tr("Difficulty {0}", level), count),
                                                 query.get("difficulty")));
    }
    const std::string& status = query.get("status");
    return {{"search", query.get("q")},
            {"has_tags", !tags.empty()},
            {"tags", tag_options},
            {"has_difficulties", !difficulties.empty()},
            {"difficulties", difficulty_options},
            {"statuses",
             List{option_data("solved", ctx.tr("Solved"), status), option_data("tried", ctx.tr("Tried"), status),
                  option_data("untried", ctx.tr("Not tried"), status)}}};
}

Data problem_row(const Context& ctx, const ListedProblem& listed, std::string_view path) {
    const auto& [problem, progress] = listed;
    List tags;
    for (const std::string& tag : problem.tags) {
        tags.push_back(Data{{"tag", tag}, {"address", http::with_query(path, {{"tag", tag}})}});
    }
    return {{"id", problem.id},
            {"address", problem_address(problem.id)},
            {"title", title_of(problem, ctx.locale)},
            {"tags", tags},
            {"difficulty", problem.difficulty},
            {"time_limit", duration_text(problem.time_limit)},
            {"memory_limit", size_text(problem.memory_limit)},
            {"tests", problem.tests},
            {"hidden", problem.hidden},
            {"solved", progress == Progress::solved},
            {"tried", progress == Progress::tried}};
}

Response problem_list_json(Context& ctx, const Request& request) {
    List items;
    for (const auto& [problem, progress] :
         service::filtered(service::list_problems(ctx.app, ctx.viewer), problem_filter(request.query))) {
        items.push_back(Data{{"id", problem.id},
                             {"title", problem.title},
                             {"time_limit_ms", problem.time_limit.count()},
                             {"memory_limit_mib", problem.memory_limit.in_mib()},
                             {"tests", problem.tests},
                             {"tags", List(problem.tags.begin(), problem.tags.end())},
                             {"difficulty", problem.difficulty > 0 ? boost::json::value(problem.difficulty) : nullptr},
                             {"status", boost::describe::enum_to_string(progress, "")}});
    }
    return json_response(std::move(items));
}

}  // namespace

Data problem_list_data(Context& ctx, const http::Fields& query, std::string_view path) {
    auto problems = service::list_problems(ctx.app, ctx.viewer);
    if (path.starts_with("/admin")) {
        std::erase_if(problems, [&](const ListedProblem& listed) {
            return !service::may_edit_problem(ctx.app, ctx.viewer, listed.problem.id);
        });
    }
    Data data{{"path", path},
              {"filters", filter_menus(ctx, query, problems)},
              {"total", problems.size()},
              {"solved_count", std::ranges::count(problems, Progress::solved, &ListedProblem::progress)}};
    problems = service::filtered(std::move(problems), problem_filter(query));
    const Paging paging{query, problems.size()};
    List rows;
    for (const ListedProblem& listed : paging.of(problems)) {
        rows.push_back(problem_row(ctx, listed, path));
    }
    data["has_rows"] = !rows.empty();
    data["rows"] = std::move(rows);
    data["pager"] = paging.data(path, query);
    return data;
}

std::string welcome_for_an_admin(Context& ctx) {
    const bool is_new = may(ctx.viewer, Action::administer) && !service::first_steps(ctx.app).has_work;
    return is_new ? render_fragment(ctx, "admin/welcome", {}) : "";
}

Response show_problem_list(Context& ctx, const Request& request) {
    return render_page(ctx,
                       {.name = "problems/list",
                        .title = ctx.tr("Problems"),
                        .section = "problems",
                        .banner = welcome_for_an_admin(ctx) + current_contests(ctx)},
                       problem_list_data(ctx, request.query, "/problems"));
}

Routes problem_list_routes() {
    return {{"GET", "/problems", show_problem_list, Access::anyone},
            {"GET", "/api/v1/problems", problem_list_json, Access::anyone, Credentials::either}};
}

}  // namespace gavel::web
