#include "judge/service/contests/notices.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <utility>

#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/store/contests/clarifications.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::days notice_life{14};

void add_answers(App& app, const Viewer& viewer, const contest::Contest& work, std::vector<Notices::Answer>& answers) {
    const User& user = viewer.user.value();
    const auto listed = unless_refused([&] { return list_clarifications(app, viewer, work.id); });
    if (!listed) {
        return;
    }
    const bool takes_part = is_entrant(app, user, work) && viewer.now < work.closes(terms_of(app, viewer, work));
    // As on the work's own pages, dismissing the latest public ones brings no older one up.
    std::size_t later = 0;
    for (const auto& item : *listed) {
        if (item.answered_at >= viewer.now - notice_life &&
            ((later++ < most_notices_of_a_kind && takes_part) || !item.asker.empty()) &&
            !has_dismissed(app, viewer, item)) {
            answers.push_back({work, item});
        }
    }
}

}  // namespace

Notices notices_for(App& app, const Viewer& viewer, const ContestId& except) {
    Notices notices;
    if (!viewer.user) {
        return notices;
    }
    const auto calendar = calendar_of(app);
    const Time since = viewer.now - notice_life;
    for (const auto& [id, questions] : store::count_waiting(app.db(), since)) {
        const auto* work = calendar->find(id);
        if (work != nullptr && id != except && may(viewer, Action::answer, *work) &&
            notices.waiting.size() < most_notices_of_a_kind) {
            notices.waiting.push_back({*work, questions});
        }
    }
    for (const auto& id : store::with_undismissed_answers(app.db(), viewer.user->id, since)) {
        if (const auto* work = calendar->find(id);
            work != nullptr && id != except && !may(viewer, Action::answer, *work)) {
            add_answers(app, viewer, *work, notices.answers);
        }
    }
    std::ranges::sort(notices.answers, std::greater{}, [](const auto& each) { return each.item.answered_at; });
    notices.answers.resize(std::min(notices.answers.size(), most_notices_of_a_kind));
    return notices;
}

bool has_dismissed(App& app, const Viewer& viewer, const contest::Clarification& item) {
    return viewer.user && item.answered_at &&
           store::is_dismissed(app.db(), viewer.user->id, item.id, *item.answered_at);
}

void dismiss_answer(App& app, const User& user, contest::ClarificationId id, Time answered_at) {
    store::dismiss_answer(app.db(), user.id, id, answered_at);
}

}  // namespace gavel::service
