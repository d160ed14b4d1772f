#include "judge/service/submissions/kept_outputs.hpp"

#include <algorithm>
#include <limits>

#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {

contest::BestOutputs kept_outputs(App& app, const Viewer& viewer, const ProblemId& problem,
                                  const std::optional<ContestId>& contest) {
    contest::BestOutputs best;
    if (!viewer.user) {
        return best;
    }
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    const SubmissionFilter own{.problem = problem, .contest = contest, .language = std::string{outputs_language}};
    const auto calendar = calendar_of(app);
    const contest::Contest* work = contest ? calendar->find(*contest) : nullptr;
    const store::SubmissionScope scope{.author = viewer.user->id,
                                       .has_team_mates = work == nullptr || team_in(app, viewer, *work)};
    auto submissions = store::find_submissions(app.db(), own, std::numeric_limits<int>::max(), scope);
    std::ranges::reverse(submissions);
    RightsReader reader{app, viewer};
    for (const Submission& submission : submissions) {
        if (submission.verdict && submission.verdict != Verdict::judge_error && !submission.ignored &&
            !submission.overridden && reader.rights_to(submission).verdict) {
            best.add(store::result_of(app.db(), submission.id).value().groups);
        }
    }
    return best;
}

}  // namespace gavel::service
