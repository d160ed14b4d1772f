#include "judge/service/contests/api_view.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "judge/service/admin_action.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/problem_list.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {

// A finished judging never changes, so its result is parsed once: with the times of hidden tests, and without.
struct CachedRuns {
    std::mutex mutex;
    std::map<std::pair<JudgingId, bool>, std::shared_ptr<const std::vector<contest::api::Run>>> by_judging;
};

namespace {

std::vector<contest::api::Language> offered_languages(const App& app, const contest::Contest& contest) {
    std::vector<contest::api::Language> offered;
    for (const auto& language : app.languages) {
        if (!language.installed || !contest.allows_language(language.id)) {
            continue;
        }
        auto& listed = offered.emplace_back(contest::api::Language{language.id, language.name});
        for (const auto& extension : language.extensions) {
            // DOMjudge's client ignores letter case, and would send every .c file as C++ for the sake of .C.
            if (language.extensions.size() == 1 || std::ranges::none_of(extension, ::isupper)) {
                listed.extensions.push_back(extension.substr(1));
            }
        }
    }
    return offered;
}

contest::api::ProblemDetails problem_details(App& app, const contest::Problem& problem) {
    if (problem.id.empty()) {
        return {};
    }
    const auto task = task_of(app, problem.id);
    contest::api::ProblemDetails details{static_cast<int>(task->tests.size()), task->definition.time_limit};
    details.max_score = max_score_of(app, problem);
    return details;
}

std::vector<contest::api::Run> runs_of(const Result& result, bool times_hidden_tests) {
    std::vector<contest::api::Run> runs;
    runs.reserve(result.tests.size());
    for (const TestResult& test : result.tests) {
        runs.push_back({test.verdict, test.sample || times_hidden_tests ? std::optional{test.time} : std::nullopt});
    }
    return runs;
}

// For the staff all, and for an entrant those of her team. The view leaves out those whose judgement it withholds.
void read_runs(App& app, const Viewer& viewer, const contest::Record& record, const contest::api::Client& client,
               contest::api::Details& details) {
    const bool times_hidden_tests = may(viewer, Action::see_hidden_tests);
    const auto cached = app.contest_runs.get(record.contest.id, {}, [] { return std::make_shared<CachedRuns>(); });
    const std::lock_guard lock{cached->mutex};
    for (const auto& attempt : record.attempts) {
        const auto& author = record.entrants[attempt.entrant];
        const SubmissionId id{attempt.id};
        const bool readable = !author.ghost && (client.rights.all_work || author.includes(client.user));
        if (const auto judging = readable ? store::current_judging(app.db(), id) : std::nullopt) {
            auto& runs = cached->by_judging[{*judging, times_hidden_tests}];
            if (!runs) {
                runs = std::make_shared<const std::vector<contest::api::Run>>(
                    runs_of(store::result_of(app.db(), id).value(), times_hidden_tests));
            }
            details.runs[attempt.id] = runs;
        }
    }
}

ApiView view_for(App& app, const Viewer& viewer, std::string_view id, contest::api::Client client, Runs runs) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    auto [record, rights] = record_for(app, viewer, id);
    client.rights = rights;
    contest::api::Details details;
    if (!client.is_resolver) {
        details.clarifications = list_clarifications(app, viewer, id);
    }
    if (runs == Runs::read) {
        read_runs(app, viewer, *record, client, details);
    }
    details.languages = offered_languages(app, record->contest);
    for (const auto& problem : record->contest.problems) {
        details.problems.push_back(problem_details(app, problem));
    }
    return std::make_shared<const contest::api::View>(std::move(record), std::move(details), client, viewer.now);
}

}  // namespace

ApiView api_view(App& app, const Viewer& viewer, std::string_view id, Runs runs) {
    const User user = viewer.user.value_or(User{});
    return view_for(app, viewer, id,
                    {.user = user.name, .name = user.display_name, .is_admin = may(viewer, Action::administer)}, runs);
}

ApiView resolver_view(App& app, const Viewer& admin, std::string_view id) {
    return view_for(app, admin, id, {.is_resolver = true}, Runs::left_out);
}

}  // namespace gavel::service
