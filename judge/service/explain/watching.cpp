#include "judge/service/explain/watching.hpp"

#include <fmt/core.h>

#include "judge/explain/record/recording_format.hpp"
#include "judge/explain/task/recorder.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/problems/catalogue.hpp"

namespace gavel::service {
namespace {

// Empty when it cannot be recorded.
std::string record_now(App& app, const Viewer& viewer, const WatchedRun& run, const config::Language& language) {
    const std::string watcher = fmt::format("watch {}", number(viewer.user.value().id));
    const auto under_way = app.places.take(watcher, 1);
    if (!under_way) {
        throw Refused{refuse(Refusal::Kind::conflict, "Wait for your last run to finish.")};
    }
    if (!may(viewer, Action::exceed_rate_limits)) {
        app.rate_limit.take(watcher, app.settings.limits.runs_per_minute, viewer.now);
    }
    const auto task = task_of(app, run.problem);
    std::shared_ptr<pipeline::Pipeline> slot = app.slots.borrow();
    explain::TaskRunner runner{
        {.borrow = [&] { return slot; }, .wanted = [] { return false; }}, *task, explain::TaskRunner::Clock::wall};
    runner.allow_until(app.settings.limits.explanation_time);
    std::string text;
    const bool in_time = explain::until_out_of_time([&] {
        if (const auto recorded = explain::recorded_build(runner, run.source, language)) {
            text = explain::record_run(runner, *recorded, runner.write(run.example.input), explain::Detail::steps);
        }
    });
    if (!in_time) {
        throw Refused{
            refuse(Refusal::Kind::conflict, "The judge is too busy to record this run. Try again in a moment.")};
    }
    return text;
}

}  // namespace

bool can_watch(App& app, const Submission& submission, const Counterexample& example) {
    const config::Language* language = config::find_language(app.environment.languages, submission.language);
    return language != nullptr && example.input.size() + example.omitted <= explain::largest_recorded_input.bytes &&
           explain::can_record(*task_of(app, submission.problem), *language);
}

WatchedRun watch_run(App& app, const Viewer& viewer, SubmissionId id) {
    const SubmissionView view = view_submission(app, viewer, id);
    const Submission& submission = view.submission;
    auto [status, explanation, released] = view_explanation(app, viewer, view);
    if (status == ExplanationStatus::pending) {
        throw Refused{refuse(Refusal::Kind::conflict,
                             "Submission {0} is being explained, as it is again after each change to its problem. "
                             "Reload this page in a moment.",
                             number(id))};
    }
    if (!explanation || !explanation->example || !can_watch(app, submission, *explanation->example)) {
        throw Refused{refuse(Refusal::Kind::not_found, "Submission {0} has no run to watch.", number(id))};
    }
    WatchedRun run{.problem = submission.problem,
                   .source = submitted_files(app, viewer, id),
                   .example = std::move(*explanation->example)};
    // The standard that compiled it, so that the build of the explanation is found in the cache.
    const config::Language* used = config::find_language(app.environment.languages, view.result.language);
    const config::Language& language =
        used != nullptr ? *used : *config::find_language(app.environment.languages, submission.language);
    const Hash key = pipeline::key_of({pipeline::key_of_files(run.source.files()).hex, run.source.name, language.id,
                                       store::explained_revision(app.db(), submission.problem), run.example.input});
    run.recording = explain::read_recording(*app.recordings.get(
        key, {}, [&] { return std::make_shared<const std::string>(record_now(app, viewer, run, language)); }));
    if (!task_of(app, run.problem)->definition.prompts.wordings.empty()) {
        run.recording.leave_out_prompts(run.example.output);
    }
    return run;
}

}  // namespace gavel::service
