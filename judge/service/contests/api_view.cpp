#include "judge/service/contests/api_view.hpp"

#include <algorithm>

#include "judge/service/admin_action.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/problems/catalogue.hpp"

namespace gavel::service {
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

ApiView view_for(App& app, const Viewer& viewer, std::string_view id, contest::api::Client client) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    auto [record, rights] = record_for(app, viewer, id);
    client.rights = rights;
    contest::api::Details details;
    if (!client.is_resolver) {
        details.clarifications = list_clarifications(app, viewer, id);
    }
    details.languages = offered_languages(app, record->contest);
    for (const auto& problem : record->contest.problems) {
        details.problems.push_back(problem_details(app, problem));
    }
    return std::make_shared<const contest::api::View>(std::move(record), std::move(details), client, viewer.now);
}

}  // namespace

ApiView api_view(App& app, const Viewer& viewer, std::string_view id) {
    return view_for(app, viewer, id, {.user = viewer.user ? viewer.user->name : ""});
}

ApiView resolver_view(App& app, const Viewer& admin, std::string_view id) {
    return view_for(app, admin, id, {.is_resolver = true});
}

}  // namespace gavel::service
