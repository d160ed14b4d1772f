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

std::vector<std::size_t> unsolved_problems(const contest::Contest& homework, const contest::Grade& grade) {
    std::vector<std::size_t> unsolved;
    for (std::size_t i = 0; i < grade.marks.size(); ++i) {
        if (!grade.marks[i].solved && !homework.problems[i].id.empty()) {
            unsolved.push_back(i);
        }
    }
    return unsolved;
}

std::vector<std::size_t> problems_to_do(App& app, const Viewer& viewer, const contest::Contest& homework,
                                        const contest::Grade& grade) {
    if (grade.student.terms.excused) {
        return {};
    }
    auto to_do = unsolved_problems(homework, grade);
    if (homework.is_blind(viewer.now, grade.student.terms)) {
        const auto record = store::own_record(app.db(), homework, viewer.user.value());
        for (const auto& attempt : record.attempts | std::views::reverse) {
            const bool counts = attempt.at >= contest::Duration::zero() &&
                                contest::time_of(attempt, homework) < homework.closes(grade.student.terms);
            const auto open = std::ranges::find(to_do, attempt.problem);
            if (counts && open != to_do.end() && passes_samples(app, SubmissionId{attempt.id})) {
                to_do.erase(open);
            }
        }
    }
    return to_do;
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
