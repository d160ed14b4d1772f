#include "judge/service/access.hpp"

#include <algorithm>
#include <utility>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/store/classes.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/problem_owners.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

contest::Participation participation_in(App& app, const Viewer& viewer, const contest::Contest& work) {
    if (!viewer.user) {
        return {.work = &work, .shut_out = (work.open || work.board_published) && hides_from_visitors(app)};
    }
    const bool entrant = is_entrant(app, *viewer.user, work);
    return {.work = &work,
            .entrant = entrant,
            .terms = entrant ? terms_of(app, viewer, work) : contest::Terms{},
            .running_virtually =
                !work.is_homework() && work.is_over(viewer.now) && is_running_virtually(app, viewer, work)};
}

// Only such work withholds verdicts from their author. Without any, her submissions need not be read one by one.
bool has_samples_only_work(const Calendar& calendar, const ProblemId& problem) {
    return std::ranges::count(calendar.with_problem(problem), contest::Feedback::samples, &contest::Contest::feedback) >
           0;
}

}  // namespace

RightsReader::RightsReader(App& app, Viewer viewer)
    : app_{app},
      viewer_{std::move(viewer)},
      calendar_{calendar_of(app)},
      exam_{exam_under_way(app, *calendar_, viewer_)} {}

const contest::Participation& RightsReader::part_in(const contest::Contest& work) {
    const auto known = parts_.find(&work);
    return known != parts_.end() ? known->second
                                 : parts_.emplace(&work, participation_in(app_, viewer_, work)).first->second;
}

contest::ProblemFacts RightsReader::facts_of(const Problem& problem) {
    contest::ProblemFacts facts{
        .hidden = problem.hidden, .owned = may_edit_problem(app_, viewer_, problem.id), .exam = exam_};
    facts.opened_before = viewer_.user && store::was_opened_to(app_.db(), viewer_.user->id, problem.id);
    for (const auto* work : calendar_->with_problem(problem.id)) {
        facts.works.push_back(part_in(*work));
    }
    return facts;
}

Rights RightsReader::rights_to(const Problem& problem) {
    auto facts = facts_of(problem);
    facts.solved = has_solved(problem.id);
    return contest::rights_to(viewer_, facts);
}

Rights RightsReader::rights_to(const Submission& submission) {
    auto& db = app_.db();
    if (!submitted_problems_.contains(submission.problem)) {
        submitted_problems_[submission.problem] = facts_of(store::find_problem(db, submission.problem).value());
    }
    contest::SubmissionFacts facts{
        .author = submission.user,
        .author_classes = store::memberships_of(db, submission.user),
        .author_owns_problem = store::owner_of(db, submission.problem) == submission.user,
        .sent = submission.submitted_at,
        .setters = store::setters_of(db, submission.id),
        .by_team_mate = viewer_.user && store::is_shared_with(db, submission.id, viewer_.user->id)};
    for (const auto& id : store::contests_of(db, submission.id)) {
        if (const auto* work = calendar_->find(id)) {
            facts.holders.push_back(part_in(*work));
        }
    }
    return contest::rights_to(viewer_, submitted_problems_.at(submission.problem), &facts);
}

bool RightsReader::has_solved(const ProblemId& problem) {
    const auto is_shown = [&](SubmissionId id) {
        return !has_samples_only_work(*calendar_, problem) ||
               rights_to(store::find_submission(app_.db(), id).value()).verdict;
    };
    return viewer_.user && store::has_solved(app_.db(), viewer_.user->id, problem, is_shown);
}

Rights rights_to(App& app, const Viewer& viewer, const Problem& problem) {
    // No work limits one who may edit it, and she may be asking from a transaction that must not read the calendar.
    return may_edit_problem(app, viewer, problem.id) ? contest::rights_to(viewer, contest::ProblemFacts{.owned = true})
                                                     : RightsReader{app, viewer}.rights_to(problem);
}

Rights rights_to(App& app, const Viewer& viewer, const Submission& submission) {
    return RightsReader{app, viewer}.rights_to(submission);
}

WorkRights rights_to(App& app, const Viewer& viewer, const contest::Contest& work) {
    return contest::rights_to(viewer, participation_in(app, viewer, work));
}

contest::Record own_record(App& app, const Viewer& viewer, const contest::Contest& work) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    auto record = store::own_record(app.db(), work, viewer.user.value());
    if (!work.marks_released) {
        record.entrants.front().terms.hand_mark.reset();
    }
    const auto calendar = calendar_of(app);
    RightsReader reader{app, viewer};
    for (auto& attempt : record.attempts) {
        if (has_samples_only_work(*calendar, work.problems[attempt.problem].id) &&
            !reader.rights_to(store::find_submission(app.db(), SubmissionId{attempt.id}).value()).verdict) {
            attempt.withhold_result();
        }
    }
    return record;
}

}  // namespace gavel::service
