#include "judge/service/operations/oversight.hpp"

#include "judge/store/queue.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

constexpr int overseen_rows = 20;
constexpr int listed_actions = 500;

}  // namespace

Oversight oversee(App& app) {
    store::Database& db = app.db();
    const store::Transaction snapshot{db, store::Transaction::Mode::read};
    Oversight oversight{.queue_depth = store::queue_depth(db)};
    for (const auto& judging : store::unfinished_judgings(db, overseen_rows)) {
        oversight.head_of_queue.push_back({.submission = store::find_submission(db, judging.submission).value(),
                                           .started = judging.started_at.has_value(),
                                           .rejudge = judging.rejudge.has_value()});
    }
    for (const auto& submission : store::find_submissions(db, {.verdict = Verdict::judge_error}, overseen_rows)) {
        oversight.judge_errors.push_back({submission, store::result_of(db, submission.id).value_or(Result{}).error});
    }
    return oversight;
}

std::vector<store::AdminAction> recent_admin_actions(App& app) {
    return store::recent_actions(app.db(), listed_actions);
}

}  // namespace gavel::service
