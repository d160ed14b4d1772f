#include "judge/service/contests/api_view.hpp"

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/directory.hpp"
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

OrRefusal<ApiView> view_for(App& app, const Viewer& viewer, std::string_view id, const contest::api::Client& client) {
    return refusing([&] {
        const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
        // This also refuses a contest that the viewer may not see.
        contest::api::Details details{.clarifications = list_clarifications(app, viewer, id).value()};
        if (client.role == contest::api::Client::Role::resolver) {
            details.clarifications.clear();
        }
        auto record = contest_record(app, id).value();
        if (client.role == contest::api::Client::Role::spectator && record->contest.is_blind(viewer.now)) {
            record = std::make_shared<const contest::Record>(contest::blinded(*record));
        }
        details.languages = offered_languages(app, record->contest);
        for (const auto& problem : record->contest.problems) {
            details.problems.push_back(problem_details(app, problem));
        }
        return std::make_shared<const contest::api::View>(std::move(record), std::move(details), client, viewer.now);
    });
}

}  // namespace

OrRefusal<ApiView> api_view(App& app, const Viewer& viewer, std::string_view id) {
    using enum contest::api::Client::Role;
    const auto contest = find_contest(app, viewer, id);
    return view_for(app, viewer, id,
                    {contest && may(viewer, Action::see_all_work, *contest) ? admin : spectator,
                     viewer.user ? viewer.user->name : ""});
}

OrRefusal<ApiView> resolver_view(App& app, const Viewer& admin, std::string_view id) {
    return view_for(app, admin, id, {contest::api::Client::Role::resolver});
}

}  // namespace gavel::service
