#include "judge/service/judging/judging.hpp"

#include "judge/pipeline/cache.hpp"
#include "judge/pipeline/runner.hpp"
#include "judge/service/operations/health.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/placement.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/unavailable.hpp"
#include "support/disk.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr int most_judging_tries = 3;

struct JudgingStopped {};

}  // namespace

std::set<std::string> installed_ids(const std::vector<config::Language>& languages) {
    std::set<std::string> ids;
    for (const config::Language& language : languages) {
        if (language.installed) {
            ids.insert(language.id);
        }
    }
    return ids;
}

std::optional<Message> sandbox_fault(const pipeline::Environment& environment) {
    for (const auto& check : sandbox::diagnose(pipeline::sandbox_setup(environment))) {
        if (!check.ok) {
            return say("The sandbox does not work. {0}", check.name + ": " + check.detail);
        }
    }
    return std::nullopt;
}

std::optional<store::QueuedJudging> next_judging(App& app, const LanguageChoice& languages) {
    return languages ? store::next_in_queue(app.db(), *languages) : store::next_in_queue(app.db());
}

std::optional<store::QueuedJudging> claim_judging(App& app, const LanguageChoice& languages) {
    store::Transaction transaction{app.db()};
    auto judging = next_judging(app, languages);
    if (judging) {
        judging->started_at = current_time();
        store::mark_started(app.db(), *judging, *judging->started_at);
        transaction.commit();
    }
    return judging;
}

Job load_job(App& app, const store::QueuedJudging& judging) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    const Submission submission = store::find_submission(app.db(), judging.submission).value();
    store::QueuedJudging loaded = judging;
    loaded.revision = store::find_problem(app.db(), submission.problem).value().revision;
    return {.judging = loaded,
            .task = task_of(app, submission.problem),
            .source = store::load_source(app.db(), submission.id),
            .coverage = coverage_for(app, submission),
            .earlier = store::progress_of(app.db(), loaded)};
}

bool is_outranked(App& app, const store::QueuedJudging& judging, const SlotUse& use, const LanguageChoice& languages) {
    const auto next = next_judging(app, languages);
    return next && (next->rejudge == judging.rejudge ? use.gives_way_to(next->use) : next->rejudge < judging.rejudge);
}

bool waits_for_explanations(App& app, const SlotUse& use) {
    return use.over_limit && app.explanation_turns.has_quick_ones();
}

void report_start(App& app, const store::QueuedJudging& judging, const JudgingProgress& earlier) {
    if (!judging.rejudge) {
        app.activity.set_tests(judging.submission, earlier.tests);
    }
}

void report_test(App& app, const store::QueuedJudging& judging, const TestResult& test) {
    if (!judging.rejudge) {
        app.activity.add_test(judging.submission, test);
        app.events.publish(store::topic::submission(judging.submission));
    }
}

void complete_judging(App& app, const store::QueuedJudging& judging, const Result& result) {
    const Time now = current_time();
    store::Transaction transaction{app.db()};
    if (!store::finish(app.db(), judging, result, now)) {
        return;
    }
    transaction.commit();
    report_trouble(app, Part::storage, std::nullopt);
    app.activity.forget_tests(judging.submission);
    // The command line judges without claiming, and reports in its own way.
    if (const auto started = judging.started_at) {
        const auto took = now - *started + judging.use.time;
        app.activity.count_judging(result.verdict, now - judging.queued_at - took, took);
        log::info("judged submission={} verdict={} took_ms={} {}", number(judging.submission), code_of(result.verdict),
                  took.count(), result.error.english());
    }
}

void fail_judging(App& app, store::QueuedJudging judging, std::string_view cause) {
    log::error("judging failed submission={} try={}: {}", number(judging.submission), judging.failures + 1, cause);
    if (++judging.failures < most_judging_tries) {
        release_judging(app, judging);
    } else {
        complete_judging(app, judging, {.verdict = Verdict::judge_error, .error = as_message(cause)});
    }
}

void suspend_judging(App& app, const store::QueuedJudging& judging, const JudgingProgress& progress) {
    store::Transaction transaction{app.db()};
    store::suspend(app.db(), judging, progress);
    transaction.commit();
}

void release_judging(App& app, const store::QueuedJudging& judging) {
    app.activity.forget_tests(judging.submission);
    store::Transaction transaction{app.db()};
    store::requeue(app.db(), judging);
    transaction.commit();
}

void report_stalled_judging(App& app, const std::exception& cause) {
    report_trouble(app, Part::storage, say("Judging waits: {0}. It resumes by itself.", cause.what()));
}

namespace {

void run_job(App& app, pipeline::Pipeline& slot, const Job& job, const std::stop_token& stop,
             const LanguageChoice& languages) {
    const store::QueuedJudging& judging = job.judging;
    const auto on_test = [&](const TestResult& test) {
        if (stop.stop_requested()) {
            throw JudgingStopped{};
        }
        report_test(app, judging, test);
    };
    const auto should_give_way = [&](const SlotUse& use) {
        return judging.started_at &&
               (app.slots.wanted() || waits_for_explanations(app, use) || is_outranked(app, judging, use, languages));
    };
    const pipeline::Options options{.coverage = job.coverage,
                                    .on_test = on_test,
                                    .lender = app.slots.spares(),
                                    .earlier = job.earlier,
                                    .should_give_way = should_give_way};
    report_start(app, judging, job.earlier);
    try {
        complete_judging(app, judging, slot.judge(*job.task, job.source, options));
    } catch (const pipeline::GaveWay& pause) {
        suspend_judging(app, judging, pause.progress);
    }
}

}  // namespace

void judge_locally(App& app, pipeline::Pipeline& slot, const store::QueuedJudging& judging, const std::stop_token& stop,
                   const LanguageChoice& languages) {
    try {
        run_job(app, slot, load_job(app, judging), stop, languages);
    } catch (const JudgingStopped&) {
        release_judging(app, judging);
    } catch (const pipeline::CacheDeleted& error) {
        log::warning("judging again submission={}: {}", number(judging.submission), error.what());
        release_judging(app, judging);
    } catch (const store::Unavailable&) {
        throw;
    } catch (const std::exception& error) {
        if (is_disk_full(error)) {
            throw store::Unavailable{error.what()};
        }
        // A signal for the whole service ends the sandbox's helper too, which is not the submission's doing.
        if (stop.stop_requested()) {
            release_judging(app, judging);
        } else if (const auto fault = sandbox_fault(app.environment)) {
            report_trouble(app, Part::sandbox, fault);
            release_judging(app, judging);
        } else {
            fail_judging(app, judging, error.what());
        }
    }
}

}  // namespace gavel::service
