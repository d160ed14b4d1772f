#include "judge/service/access.hpp"

#include "judge/store/problems.hpp"

namespace gavel::service {

bool may_see_problem(App& /*app*/, const Viewer& viewer, const Problem& problem) {
    return viewer.admin || !problem.hidden;
}

SubmissionRights rights_to(App& app, const Viewer& viewer, const Submission& submission) {
    const bool own = viewer.is(submission.user);
    const bool visible = own || may_see_problem(app, viewer, store::find_problem(app.db(), submission.problem).value());
    return {.existence = visible, .verdict = visible, .source = own || viewer.admin, .hidden_tests = viewer.admin};
}

OrRefusal<std::optional<ContestId>> contest_for(App& /*app*/, const Viewer& /*author*/, const Problem& /*problem*/,
                                                std::string_view /*language*/, const std::optional<ContestId>& named) {
    if (named) {
        return refuse(Refusal::Kind::not_found, "There is no contest {0}.", *named);
    }
    return named;
}

pipeline::Coverage coverage_for(App& /*app*/, const Submission& /*submission*/) {
    return pipeline::Coverage::until_decided;
}

}  // namespace gavel::service
