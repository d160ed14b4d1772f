#include "judge/service/submissions/submissions.hpp"

#include <map>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

// A page stops looking after this many pages' worth of rows that the viewer may not see.
constexpr int most_batches_scanned = 40;

Submission shown_submission(Submission submission, const SubmissionRights& rights) {
    if (!rights.verdict) {
        submission.status = rights.samples ? submission.status : Status::queued;
        if (!rights.samples || submission.verdict != Verdict::compile_error) {
            submission.verdict.reset();
        }
        submission.score = 0;
        submission.time = {};
        submission.memory = {};
        submission.overridden = false;
    }
    if (!rights.verdict || !rights.source) {
        submission.reason.clear();
    }
    return submission;
}

// `own` is for the one who sent it, to whom the package may show a hidden test that it failed.
void conceal_hidden_tests(Result& result, const Task& task, bool own) {
    std::map<std::string_view, std::size_t> numbers;
    for (const Test& test : task.tests) {
        numbers.emplace(test.info.name, numbers.size() + 1);
    }
    std::map<std::string, std::string> renamed;
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        TestResult& test = result.tests[i];
        if (!test.sample) {
            const auto known = numbers.find(test.name);
            const std::string name = std::to_string(known == numbers.end() ? i + 1 : known->second);
            renamed[test.name] = name;
            if (!test.opened || !own) {
                test = {.verdict = test.verdict, .fault = test.fault};
            }
            test.name = name;
            test.time = {};
            test.memory = {};
        }
    }
    // For a partial score, each hidden test may be a group under its own name.
    for (GroupScore& group : result.groups) {
        if (const auto name = renamed.find(group.name); name != renamed.end()) {
            group.name = name->second;
        } else if (const auto known = numbers.find(group.name); known != numbers.end()) {
            group.name = std::to_string(known->second);
        }
    }
    result.error.clear();
}

// What a run on the samples alone would have told.
Result samples_of(Result result) {
    std::erase_if(result.tests, [](const TestResult& test) { return !test.sample; });
    return {.language = result.language, .compile_log = result.compile_log, .tests = std::move(result.tests)};
}

Result shown_result(Result result, const Task& task, const SubmissionRights& rights) {
    if (rights.hidden_tests) {
        result = as_judges_see_it(std::move(result));
    } else {
        conceal_hidden_tests(result, task, rights.source);
    }
    if (!rights.source) {
        result.compile_log.clear();
        for (TestResult& test : result.tests) {
            test.detail.clear();
            test.output.clear();
            test.errors.clear();
            test.hint.clear();
        }
    }
    return result;
}

}  // namespace

OrRefusal<SubmissionView> view_submission(App& app, const Viewer& viewer, SubmissionId id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    auto submission = store::find_submission(app.db(), id);
    const SubmissionRights rights = submission ? rights_to(app, viewer, *submission) : SubmissionRights{};
    if (!rights.existence) {
        return no_such_submission(number(id));
    }
    const auto task = task_of(app, submission->problem);
    SubmissionView view{.submission = shown_submission(std::move(*submission), rights),
                        .rights = rights,
                        .total_tests = static_cast<int>(task->tests.size())};
    if (rights.verdict) {
        auto stored = store::result_of(app.db(), id);
        view.result =
            shown_result(stored ? std::move(*stored) : Result{.tests = app.activity.tests_so_far(id)}, *task, rights);
    } else if (rights.samples) {
        view.result = shown_result(samples_of(store::result_of(app.db(), id).value_or(Result{})), *task, rights);
    }
    if (view.submission.verdict) {
        view.result.verdict = *view.submission.verdict;
        view.result.score = view.submission.score;
    }
    return view;
}

OrRefusal<std::string> submitted_source(App& app, const Viewer& viewer, SubmissionId id) {
    const auto view = view_submission(app, viewer, id);
    if (!view) {
        return view.error();
    }
    if (!view->rights.source) {
        return refuse(Refusal::Kind::forbidden, "This source is not open to you.");
    }
    return store::source_of(app.db(), id);
}

SubmissionPage list_submissions(App& app, const Viewer& viewer, SubmissionFilter filter, int page_size) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    SubmissionPage page;
    const bool staff = may_somewhere(viewer, Action::see_all_work);
    if (!staff && !viewer.user && hides_from_visitors(app)) {
        return page;
    }
    // In a school most submissions are others' homework, which would bury a student's own.
    const auto student = staff ? std::nullopt : std::optional{viewer.user ? viewer.user->id : UserId{}};
    // Where a page ends must not depend on a verdict that the viewer may not see. So a search by verdict does not give
    // up among such rows, and a page ends at a row that it shows.
    for (int batch = 0; filter.verdict || batch < most_batches_scanned; ++batch) {
        auto found = store::find_submissions(app.db(), filter, page_size + 1, student);
        for (Submission& submission : found) {
            const SubmissionId id = submission.id;
            const SubmissionRights rights = rights_to(app, viewer, submission);
            const bool found_by_result = filter.verdict || (filter.language && filter.language != submission.language);
            if (rights.existence && (!found_by_result || rights.verdict)) {
                if (std::ssize(page.submissions) == page_size) {
                    page.next = page.submissions.back().id;
                    return page;
                }
                page.submissions.push_back(shown_submission(std::move(submission), rights));
            }
            filter.before = id;
        }
        if (std::ssize(found) <= page_size) {
            return page;
        }
    }
    page.next = filter.before;
    return page;
}

}  // namespace gavel::service
