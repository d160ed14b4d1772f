#include "judge/service/submissions/submissions.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <map>

#include "judge/model/permissions.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

// A page stops looking after this many pages' worth of rows that the viewer may not see.
constexpr int most_batches_scanned = 40;

// A failing program could spell out a hidden test in the time and the memory that it takes.
void keep_usage_of_samples(Result& result) {
    result.time = {};
    result.memory = {};
    for (const TestResult& test : result.tests) {
        if (test.sample) {
            result.time = std::max(result.time, test.time);
            result.memory = std::max(result.memory, test.memory);
        }
    }
}

Submission shown_submission(App& app, Submission submission, const Rights& rights) {
    if (!rights.name) {
        submission.user_display_name = submission.user_name;
    }
    if (rights.verdict && shows_usage_of_samples(submission, rights)) {
        Result result = store::result_of(app.db(), submission.id).value_or(Result{});
        keep_usage_of_samples(result);
        submission.time = result.time;
        submission.memory = result.memory;
    }
    if (!rights.verdict) {
        if (submission.verdict != Verdict::compile_error) {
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
            const std::string name =
                test.name_shown ? test.name : std::to_string(known == numbers.end() ? i + 1 : known->second);
            renamed[test.name] = name;
            if (!test.opened || !own) {
                test = {.verdict = test.verdict, .fault = test.fault, .name_shown = test.name_shown};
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
    result.error = {};
}

// What a run on the samples alone would have told.
Result samples_of(Result result) {
    std::erase_if(result.tests, [](const TestResult& test) { return !test.sample; });
    return {.language = result.language, .compile_log = result.compile_log, .tests = std::move(result.tests)};
}

Result shown_result(Result result, const Task& task, const Rights& rights) {
    if (rights.hidden_tests) {
        result = as_judges_see_it(std::move(result));
    } else {
        conceal_hidden_tests(result, task, rights.source);
    }
    if (!rights.source) {
        result.compile_log = {};
        for (TestResult& test : result.tests) {
            test.detail = {};
            test.output.clear();
            test.errors.clear();
            test.hint.clear();
        }
    }
    return result;
}

// Empty for one who may see every submission.
std::optional<store::SubmissionScope> scope_of(App& app, const Viewer& viewer) {
    if (may(viewer, Action::see_all_work)) {
        return std::nullopt;
    }
    store::SubmissionScope scope;
    if (!viewer.user) {
        return scope;
    }
    scope.author = viewer.user->id;
    scope.has_team_mates = store::count_shared_with(app.db(), scope.author) > 0;
    const auto calendar = calendar_of(app);
    for (const auto& work : calendar->all()) {
        if (may(viewer, Action::see_all_work, work) ||
            (work.sources_open && rights_to(app, viewer, work).participation)) {
            scope.works.push_back(work.id);
        }
    }
    for (const Membership& in : viewer.user->classes) {
        if (may(viewer, Action::see_all_work, in.id)) {
            scope.classes.push_back(in.id);
        }
    }
    return scope;
}

// A search must not confirm what its rows would not show.
bool may_be_found_by(const SubmissionFilter& filter, const Submission& submission, const Rights& rights) {
    const bool by_result = filter.verdict || (filter.language && filter.language != submission.language);
    const bool by_real_name = filter.user_name && !boost::iequals(*filter.user_name, submission.user_name);
    return rights.existence && (!by_result || rights.verdict) && (!by_real_name || rights.name);
}

}  // namespace

bool shows_usage_of_samples(const Submission& submission, const Rights& rights) {
    return !rights.hidden_tests && submission.verdict &&
           (submission.verdict != Verdict::accepted || submission.overridden);
}

SubmissionView view_submission(App& app, const Viewer& viewer, SubmissionId id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    auto submission = store::find_submission(app.db(), id);
    const Rights rights = submission ? rights_to(app, viewer, *submission) : Rights{};
    if (!rights.existence) {
        throw Refused{no_such_submission(number(id))};
    }
    const auto task = task_of(app, submission->problem);
    SubmissionView view{.submission = shown_submission(app, std::move(*submission), rights),
                        .rights = rights,
                        .total_tests = static_cast<int>(task->tests.size())};
    if (rights.verdict) {
        auto stored = store::result_of(app.db(), id);
        view.result =
            shown_result(stored ? std::move(*stored) : Result{.tests = app.activity.tests_so_far(id)}, *task, rights);
    } else {
        view.result = shown_result(samples_of(store::result_of(app.db(), id).value_or(Result{})), *task, rights);
    }
    if (view.submission.verdict) {
        view.result.verdict = *view.submission.verdict;
        view.result.score = view.submission.score;
        view.result.time = view.submission.time;
        view.result.memory = view.submission.memory;
    }
    return view;
}

Source submitted_files(App& app, const Viewer& viewer, SubmissionId id) {
    const auto view = view_submission(app, viewer, id);
    if (!view.rights.source) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This source is not open to you.")};
    }
    return store::load_source(app.db(), id);
}

SubmissionPage list_submissions(App& app, const Viewer& viewer, SubmissionFilter filter, int page_size) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    SubmissionPage page;
    const auto scope = scope_of(app, viewer);
    RightsReader reader{app, viewer};
    // Where a page ends must not depend on a verdict that the viewer may not see. So a search by verdict does not give
    // up among such rows, and a page ends at a row that it shows.
    for (int batch = 0; filter.verdict || batch < most_batches_scanned; ++batch) {
        auto found = store::find_submissions(app.db(), filter, page_size + 1, scope);
        for (Submission& submission : found) {
            const SubmissionId id = submission.id;
            const Rights rights = reader.rights_to(submission);
            if (may_be_found_by(filter, submission, rights)) {
                if (std::ssize(page.submissions) == page_size) {
                    page.next = page.submissions.back().id;
                    return page;
                }
                page.submissions.push_back(shown_submission(app, std::move(submission), rights));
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
