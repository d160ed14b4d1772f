// One submission: its page, the stream that fills it in, and its source.
#include <algorithm>

#include "judge/model/sent_files.hpp"
#include "judge/model/word_rules.hpp"
#include "judge/service/classes/handing_in.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/kept_outputs.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "judge/store/queue.hpp"
#include "judge/store/submissions.hpp"
#include "web/contests/frame.hpp"
#include "web/core/downloads.hpp"
#include "web/core/errors.hpp"
#include "web/core/live.hpp"
#include "web/core/page.hpp"
#include "web/pages/explain/explanation.hpp"
#include "web/pages/outputs.hpp"
#include "web/pages/results.hpp"
#include "web/pages/source_files.hpp"
#include "web/pages/statement.hpp"
#include "web/review/review.hpp"
#include "web/routes.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

constexpr std::chrono::milliseconds queue_refresh{2000};

bool was_stopped_by_word_rules(const Context& ctx, const service::SubmissionView& view, const Task& task) {
    const auto broken =
        broken_word_rules(task.definition, store::load_source(ctx.app.db(), view.submission.id), ctx.app.languages);
    return broken && broken->english() == view.result.compile_log.english();
}

std::string progress_text(const Context& ctx, const service::SubmissionView& view, const Task& task) {
    const auto& tests = view.result.tests;
    const auto verdict = view.submission.verdict;
    if (view.rights.samples && view.submission.status == Status::done) {
        return ctx.tr("Until the end, you see only how it did on the samples.");
    }
    if (view.submission.status == Status::queued) {
        return ctx.tr("Waiting for a free judge, in place {0} of the queue.",
                      store::place_in_queue(ctx.app.db(), view.submission.id));
    }
    const auto failed = std::ranges::find_if(tests, [](const auto& test) { return test.verdict != Verdict::accepted; });
    if (view.submission.status == Status::judging && failed != tests.end()) {
        return ctx.tr("{0} on test {1}. The other tests still run, for the score: {2} of {3} so far.",
                      verdict_name(ctx, failed->verdict), test_numbers(view.result, task).at(failed - tests.begin()),
                      tests.size(), view.total_tests);
    }
    if (view.submission.status == Status::judging) {
        return tests.empty() ? ctx.tr("Compiling.") : ctx.tr("{0} of {1} tests run.", tests.size(), view.total_tests);
    }
    if (view.submission.overridden) {
        return ctx.tr("An admin set this verdict.");
    }
    if (verdict == Verdict::judge_error) {
        return ctx.tr("The fault is the judge's, not your program's. It costs no penalty.");
    }
    if (verdict == Verdict::compile_error) {
        return was_stopped_by_word_rules(ctx, view, task)
                   ? ctx.tr("No test was run: the program breaks a rule on the words that it uses.")
                   : ctx.tr("The program did not compile.");
    }
    if (failed == tests.end()) {
        return ctx.tr("Every test passed.");
    }
    if (view.submission.language == outputs_language) {
        return ctx.tr("{0} of {1} outputs are right.",
                      std::ranges::count(tests, Verdict::accepted, &TestResult::verdict), tests.size());
    }
    const auto number = test_numbers(view.result, task).at(failed - tests.begin());
    if (failed->name_shown) {
        return ctx.tr("Failed on test {0}: {1}.", number, failed->name);
    }
    return failed->fault == Fault::none ? ctx.tr("Failed on test {0}.", number)
                                        : ctx.tr("Failed on test {0}: {1}.", number, fault_name(ctx, failed->fault));
}

// One for each test, run or not. An accepted program ran them all, whatever has been added since.
List test_tiles(const Context& ctx, const service::SubmissionView& view, const Task& task) {
    List tiles;
    const auto fill_up_to = [&](std::size_t count) {
        while (tiles.size() < count) {
            tiles.push_back(Data{{"number", tiles.size() + 1}, {"verdict", nullptr}});
        }
    };
    const auto numbers = test_numbers(view.result, task);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        fill_up_to(numbers[i]);
        tiles.back().get_object()["verdict"] = verdict_data(ctx, view.result.tests[i].verdict);
    }
    if (view.submission.status != Status::done || (!numbers.empty() && view.submission.verdict != Verdict::accepted)) {
        fill_up_to(view.total_tests);
    }
    return tiles;
}

// Outputs have a table of their own, and no compiler. Only those who see hidden tests learn more test by test.
Result without_program_parts(const service::SubmissionView& view) {
    Result result = view.result;
    result.compile_log = {};
    if (!view.rights.hidden_tests) {
        result.tests.clear();
    }
    return result;
}

// Tells its author where she stands, since a submission that completes the task is itself a wrong answer.
boost::json::value best_so_far(Context& ctx, const Submission& submission, const Task& task) {
    if (!ctx.viewer.is(submission.user) || submission.verdict == Verdict::accepted) {
        return nullptr;
    }
    const auto within = contest_around(ctx, submission.problem, submission.contest);
    const auto best = service::kept_outputs(ctx.app, ctx.viewer, submission.problem,
                                            within ? std::optional{within->contest.id} : std::nullopt);
    Data data = outputs_data(submission.problem, task, best.groups());
    data["solved"] = best.solves_task();
    return data;
}

// For the template submissions/outcome: all that changes while the submission is judged.
Data outcome_data(Context& ctx, const service::SubmissionView& view) {
    const auto& submission = view.submission;
    const auto& result = view.result;
    const bool done = submission.status == Status::done;
    const bool ran = done && view.rights.verdict && !result.tests.empty();
    const bool on_samples = service::shows_usage_of_samples(submission, view.rights);
    const bool outputs = submission.language == outputs_language;
    const bool measured = ran && !outputs && (!on_samples || std::ranges::any_of(result.tests, &TestResult::sample));
    const bool partial = !result.groups.empty() || (submission.score > 0 && submission.verdict != Verdict::accepted);
    const auto task = service::task_of(ctx.app, submission.problem);
    const auto tiles = outputs ? List{} : test_tiles(ctx, view, *task);
    return {{"verdict", verdict_data(ctx, submission)},
            {"progress", progress_text(ctx, view, *task)},
            {"time", measured ? duration_text(submission.time) : ""},
            {"memory", measured ? size_text(submission.memory) : ""},
            {"on_samples", on_samples},
            {"score", ran && partial ? submission_points(ctx, submission) : ""},
            {"language", language_name(ctx, result.language.empty() ? submission.language : result.language)},
            {"ignored", submission.ignored},
            {"reason", submission.reason},
            {"has_tiles", !tiles.empty()},
            {"tiles", tiles},
            {"missing", outputs ? ctx.message(result.compile_log) : ""},
            {"best", outputs && ran ? best_so_far(ctx, submission, *task) : nullptr},
            {"earned",
             outputs && ran ? boost::json::value(outputs_data(submission.problem, *task, result.groups)) : nullptr},
            {"result", result_data(ctx, outputs ? without_program_parts(view) : result, *task, view.rights.source)}};
}

List deadline_notices(Context& ctx, const Submission& submission) {
    List notices;
    for (const auto& [homework, closed] : service::missed_deadlines(ctx.app, ctx.viewer, submission)) {
        if (closed) {
            notices.emplace_back(
                ctx.tr("This was sent after {0} closed, so it does not count for that grade.", homework.title));
        } else if (homework.late_penalty > 0) {
            notices.emplace_back(ctx.tr("This was sent late for {0}, where it loses {1}%.", homework.title,
                                        score_text(homework.late_penalty)));
        }
    }
    return notices;
}

service::SubmissionView requested_submission(Context& ctx, const Request& request) {
    return service::view_submission(ctx.app, ctx.viewer, id_param<SubmissionId>(request, "id"));
}

Response show_submission(Context& ctx, const Request& request) {
    const auto view = requested_submission(ctx, request);
    const auto& submission = view.submission;
    const auto id = number(submission.id);
    const auto problem = service::visible_problem(ctx.app, ctx.viewer, submission.problem);
    const auto problem_link = problem ? problem_address(submission.problem, submission.contest) : "";
    Data data{{"id", id},
              {"problem_title", problem ? title_of(*problem, ctx.locale) : submission.problem},
              {"problem_address", problem_link},
              {"author", submission.user_display_name},
              {"author_address", http::with_query("/submissions", {{"user", submission.user_name}})},
              {"submitted", time_data(submission.submitted_at, ctx.app.settings.time_zone)},
              {"outcome", outcome_data(ctx, view)},
              {"deadlines", deadline_notices(ctx, submission)},
              {"edit_address",
               problem && ctx.viewer.user ? http::with_query(problem_link, {{"from", std::to_string(id)}}) : ""},
              {"comments", comments_data(ctx, view)},
              {"has_previous", previous_attempt(ctx, view).has_value()},
              {"source", nullptr}};
    if (const auto source =
            unless_refused([&] { return service::submitted_files(ctx.app, ctx.viewer, submission.id); })) {
        data["source"] = source_data(ctx, submission.id, *source);
    }
    const auto explained = service::view_explanation(ctx.app, ctx.viewer, view);
    data["explanation"] = explanation_html(ctx, view, explained);
    const bool pending = submission.status != Status::done || explained.status == service::ExplanationStatus::pending;
    return render_page(ctx,
                       {.name = "submissions/show",
                        .title = ctx.tr("Submission {0}", id),
                        .section = "submissions",
                        .scripts = {"source", "explain"},
                        .live = pending ? fmt::format("/submissions/{}/events", id) : "",
                        .refresh_without_script = pending,
                        .banner = contest_strip(ctx, submission.contest, submission.problem)},
                       data);
}

Response follow_submission(Context& ctx, const Request& request) {
    const auto id = requested_submission(ctx, request).submission.id;
    return live_page(ctx, {store::topic::submission(id)}, [id](Context& now) {
        const auto view = service::view_submission(now.app, now.viewer, id);
        const auto data = outcome_data(now, view);
        const bool done = view.submission.status == Status::done;
        const auto explained = service::view_explanation(now.app, now.viewer, view);
        return LiveView{
            .regions = {{"outcome", render_fragment(now, "submissions/outcome", data)},
                        {"explanation", explanation_html(now, view, explained)},
                        {"spoken", done ? render_fragment(now, "submissions/spoken", data) : ""}},
            .finished = done && explained.status != service::ExplanationStatus::pending,
            .again_within = view.submission.status == Status::queued ? queue_refresh : LiveView{}.again_within};
    });
}

std::string lone_file_name(const Context& ctx, const Submission& submission) {
    return fmt::format("{}-{}{}", submission.problem, number(submission.id),
                       config::extension_of(ctx.app.languages, submission.language));
}

Response download_source(Context& ctx, const Request& request) {
    const auto submission = requested_submission(ctx, request).submission;
    const Source source = service::submitted_files(ctx.app, ctx.viewer, submission.id);
    const std::string& file = request.query.get("file");
    if (file.empty() && !source.others.empty()) {
        return http::see_other(fmt::format("/submissions/{}/files.zip", number(submission.id)));
    }
    if (!file.empty() && file != source.name && !source.others.contains(file)) {
        throw_not_found();
    }
    const std::string name = base_name(file.empty() ? source.name : file);
    return http::content(http::binary_type, source.file(file))
        .as_download(name.empty() ? lone_file_name(ctx, submission) : name);
}

Response download_files(Context& ctx, const Request& request) {
    const auto submission = requested_submission(ctx, request).submission;
    return zip_download(
        ctx.app, fmt::format("{}-{}.zip", submission.problem, number(submission.id)),
        service::submitted_files(ctx.app, ctx.viewer, submission.id).files(lone_file_name(ctx, submission)));
}

}  // namespace

Routes submission_routes() {
    return {{"GET", "/submissions/{id}", show_submission, Access::user},
            {"GET", "/submissions/{id}/events", follow_submission, Access::user},
            {"GET", "/submissions/{id}/source", download_source, Access::user},
            {"GET", "/submissions/{id}/files.zip", download_files, Access::user, Credentials::session, Lane::runs}};
}

}  // namespace gavel::web
