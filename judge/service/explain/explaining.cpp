#include "judge/service/explain/explaining.hpp"

#include "judge/model/json.hpp"
#include "judge/pipeline/explain/explain.hpp"
#include "judge/service/explain/drawings.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/explanations.hpp"
#include "judge/store/submissions.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr int most_known_counterexamples = 12;

}  // namespace

pipeline::SlotLender idle_slots(App& app, const std::stop_token& stop) {
    return {.borrow = [&app] { return std::shared_ptr<pipeline::Pipeline>{app.slots.borrow(Urgency::idle)}; },
            .wanted = [&app] { return app.slots.wanted(); },
            .stop = stop};
}

Hash revision_of(App& app, const ProblemId& problem) {
    const auto task = task_of(app, problem);
    return *app.task_hashes.get(problem, task,
                                [&] { return std::make_shared<Hash>(hash_of(problem + encode(*task))); });
}

bool has_failed(App& app, const Submission& submission) {
    if (!submission.verdict || !pipeline::wants_explaining(*submission.verdict)) {
        return false;
    }
    const auto result = submission.overridden ? store::result_of(app.db(), submission.id) : std::nullopt;
    return !submission.overridden || (result && pipeline::wants_explaining(result->verdict));
}

std::optional<Explanation> explain_source(App& app, const ProblemId& problem, const Source& source,
                                          const Result& result, const std::stop_token& stop) {
    const auto task = task_of(app, problem);
    try {
        return pipeline::explain(
            idle_slots(app, stop),
            {app.languages, *task, source, result, app.settings.limits.explanation_time,
             store::common_counterexamples(app.db(), revision_of(app, problem), most_known_counterexamples)});
    } catch (const pipeline::BrokenProblem& error) {
        log::warning("cannot explain a verdict on {}: {}", problem, error.what());
        return std::nullopt;
    }
}

void explain_submission(App& app, const Submission& submission, const std::stop_token& stop) {
    // These are read first, so that a change during the work leaves its product stale.
    const Hash revision = revision_of(app, submission.problem);
    const auto judging = store::judging_of(app.db(), submission.id);
    if (!judging || !has_failed(app, submission) || store::find_explanation(app.db(), submission.id, revision)) {
        return;
    }
    const auto explanation =
        explain_source(app, submission.problem, {submission.language, store::source_of(app.db(), submission.id)},
                       store::result_of(app.db(), submission.id).value(), stop);
    if (explanation && explanation->example) {
        draw_input(app, submission.problem, explanation->example->input, stop);
    }
    if (!stop.stop_requested()) {
        store::Transaction transaction{app.db()};
        store::save_explanation(app.db(), submission.id, *judging, revision, explanation);
        transaction.commit();
    }
}

}  // namespace gavel::service
