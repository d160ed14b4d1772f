#include "web/contests/problem_picker.hpp"

#include <algorithm>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/public_problems.hpp"
#include "web/pages/statement.hpp"

namespace gavel::web {

List problem_choices(Context& ctx, const contest::Contest& work, const std::vector<ProblemId>& hidden_copies,
                     const std::optional<ClassId>& for_class) {
    auto solvers = service::solvers_among_students(ctx.app, ctx.viewer, for_class);
    List catalogue;
    for (const auto& [problem, progress] : service::list_problems(ctx.app, ctx.viewer)) {
        const bool held = work.position_of(problem.id).has_value();
        const bool copied = std::ranges::find(hidden_copies, problem.id) != hidden_copies.end();
        catalogue.push_back(Data{{"id", problem.id},
                                 {"title", title_of(problem, ctx.locale)},
                                 {"hidden", problem.hidden},
                                 {"solvers", solvers[problem.id]},
                                 {"chosen", held || copied},
                                 {"may_copy", !held || ctx.viewer.now < work.first_moment()},
                                 {"copied", copied}});
    }
    return catalogue;
}

}  // namespace gavel::web
