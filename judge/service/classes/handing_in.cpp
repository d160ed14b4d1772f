#include "judge/service/classes/handing_in.hpp"

#include <ranges>

#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

// So does one that is still to be judged, as far as anyone knows.
bool passes_samples(App& app, SubmissionId id) {
    const Result result = store::result_of(app.db(), id).value_or(Result{});
    return result.verdict != Verdict::compile_error && std::ranges::none_of(result.tests, [](const TestResult& test) {
               return test.sample && test.verdict != Verdict::accepted;
           });
}

}  // namespace

int problems_to_do(App& app, const Viewer& viewer, const contest::Contest& homework, const contest::Grade& grade) {
    if (grade.student.terms.excused) {
        return 0;
    }
    std::vector<bool> done(grade.marks.size());
    for (std::size_t i = 0; i < grade.marks.size(); ++i) {
        done[i] = grade.marks[i].solved || homework.problems[i].id.empty();
    }
    if (homework.is_blind(viewer.now, grade.student.terms)) {
        const auto record = store::own_record(app.db(), homework, viewer.user.value());
        for (const auto& attempt : record.attempts | std::views::reverse) {
            const bool counts = attempt.at >= contest::Duration::zero() &&
                                homework.schedule.start + attempt.at < homework.closes(grade.student.terms);
            done[attempt.problem] = done[attempt.problem] || (counts && passes_samples(app, SubmissionId{attempt.id}));
        }
    }
    return static_cast<int>(std::count(done.begin(), done.end(), false));
}

std::vector<MissedDeadline> missed_deadlines(App& app, const Viewer& viewer, const Submission& submission) {
    const auto calendar = calendar_of(app);
    std::vector<MissedDeadline> missed;
    for (const auto& id : store::contests_of(app.db(), submission.id)) {
        const auto* work = calendar->find(id);
        if (work == nullptr || !work->is_homework() || submission.submitted_at < work->due() ||
            !(viewer.is(submission.user) || may(viewer, Action::see_all_work, *work))) {
            continue;
        }
        if (const auto terms = store::terms_of(app.db(), id, submission.user);
            submission.submitted_at >= work->due(terms)) {
            missed.push_back({*work, submission.submitted_at >= work->closes(terms)});
        }
    }
    return missed;
}

}  // namespace gavel::service
