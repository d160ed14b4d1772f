// The steps of one judging, from the queue to its stored result.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string_view>

#include "judge/service/app.hpp"
#include "judge/store/queue.hpp"

namespace gavel::service {

struct Job {
    store::QueuedJudging judging;
    std::shared_ptr<const Task> task;
    Source source;
    pipeline::Coverage coverage = pipeline::Coverage::until_decided;
};

// Marks the next judging in the queue as started.
[[nodiscard]] std::optional<store::QueuedJudging> claim_judging(App& app);
[[nodiscard]] Job load_job(App& app, const store::QueuedJudging& judging);

// Shows a finished test on the submission's page.
void report_test(App& app, const store::QueuedJudging& judging, const TestResult& test);
// Safe to repeat: the first result of a judging stands.
void complete_judging(App& app, const store::QueuedJudging& judging, const Result& result);
// Judging itself failed. It goes back to the queue or, after a few such tries, becomes a judge error.
void fail_judging(App& app, store::QueuedJudging judging, std::string_view cause);
// Back to the queue, through no fault of the submission.
void release_judging(App& app, const store::QueuedJudging& judging);

// Runs it in the slot and then completes, fails or releases it. Throws store::Unavailable when it can do none.
void judge_locally(App& app, pipeline::Pipeline& slot, const store::QueuedJudging& judging,
                   const std::stop_token& stop);

}  // namespace gavel::service
