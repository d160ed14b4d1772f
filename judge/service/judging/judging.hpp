// The steps of one judging, from the queue to its stored result.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>

#include "judge/service/app.hpp"
#include "judge/store/queue.hpp"

namespace gavel::service {

struct Job {
    store::QueuedJudging judging;
    std::shared_ptr<const Task> task;
    Source source;
    pipeline::Coverage coverage = pipeline::Coverage::until_decided;
    JudgingProgress earlier;
};

// The ids of the languages that a slot takes; empty for all, known or not.
using LanguageChoice = std::optional<std::set<std::string>>;

[[nodiscard]] std::set<std::string> installed_ids(const std::vector<config::Language>& languages);
// Why this host cannot run programs, with the remedy; empty when it can.
[[nodiscard]] std::optional<Message> sandbox_fault(const pipeline::Environment& environment);

[[nodiscard]] std::optional<store::QueuedJudging> next_judging(App& app, const LanguageChoice& languages);
// Marks that one as started.
[[nodiscard]] std::optional<store::QueuedJudging> claim_judging(App& app, const LanguageChoice& languages = {});
[[nodiscard]] Job load_job(App& app, const store::QueuedJudging& judging);

// Whether a judging in one of these languages waits that should have the slot of this long one.
[[nodiscard]] bool is_outranked(App& app, const store::QueuedJudging& judging, const SlotUse& use,
                                const LanguageChoice& languages);
// Whether it should leave the server's own slots alone for now. A student who waits for a quick explanation has had
// less of them than one whose program is over a limit.
[[nodiscard]] bool waits_for_explanations(App& app, const SlotUse& use);

// The submission's page shows these tests, and then those that are reported.
void report_start(App& app, const store::QueuedJudging& judging, const JudgingProgress& earlier);
// Shows a finished test on the submission's page.
void report_test(App& app, const store::QueuedJudging& judging, const TestResult& test);
// Safe to repeat: the first result of a judging stands.
void complete_judging(App& app, const store::QueuedJudging& judging, const Result& result);
// Judging itself failed. It goes back to the queue or, after a few such tries, becomes a judge error.
void fail_judging(App& app, store::QueuedJudging judging, std::string_view cause);
// It gave way. Back to the queue, to go on later.
void suspend_judging(App& app, const store::QueuedJudging& judging, const JudgingProgress& progress);
// Back to the queue, to start afresh, through no fault of the submission.
void release_judging(App& app, const store::QueuedJudging& judging);
// None of the steps above could be stored. The trouble lasts until a result is.
void report_stalled_judging(App& app, const std::exception& cause);

// Runs it in the slot and then completes, suspends, fails or releases it. Throws store::Unavailable when it can do
// none. Only a claimed judging gives way, to those in `languages`. A sandbox that has stopped working is reported as a
// trouble, and is not held against the submission.
void judge_locally(App& app, pipeline::Pipeline& slot, const store::QueuedJudging& judging, const std::stop_token& stop,
                   const LanguageChoice& languages = {});

}  // namespace gavel::service
