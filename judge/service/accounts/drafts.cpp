#include "judge/service/accounts/drafts.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::days form_draft_life{14};
constexpr ByteSize longest_draft_name = kib(4);

bool may_have_earlier_code(App& app, const Viewer& viewer, const ProblemId& problem) {
    const auto stored = store::find_problem(app.db(), problem);
    return stored && rights_to(app, viewer, *stored).earlier_code;
}

// Her time may be over by then: a Submit that comes too late saves the draft again, with her last changes.
bool had_begun(App& app, const User& user, const ContestId& id, Time moment) {
    const auto calendar = calendar_of(app);
    const auto* exam = calendar->find(id);
    if (exam == nullptr || exam->kind != contest::Kind::exam || moment < exam->schedule.start ||
        !is_entrant(app, user, *exam)) {
        return false;
    }
    const auto opened_at = terms_of(app, viewer_for(user, moment), *exam).opened_at;
    return exam->own_time == contest::Duration::zero() || (opened_at && *opened_at <= moment);
}

}  // namespace

PageDrafts drafts_on(App& app, const Viewer& viewer, std::string_view page, const std::optional<ProblemId>& problem) {
    if (!viewer.user) {
        return {};
    }
    const auto calendar = calendar_of(app);
    const auto* exam = exam_under_way(app, *calendar, viewer);
    if (exam == nullptr && problem && !may_have_earlier_code(app, viewer, *problem)) {
        return {};
    }
    PageDrafts drafts{.open = true, .exam = exam != nullptr ? std::optional{exam->id} : std::nullopt};
    for (auto& draft : store::drafts_on(app.db(), viewer.user->id, page, problem)) {
        // An exam may have been moved, to be sat again. After it, its code fills an editor that has no other draft.
        const bool shown = exam != nullptr ? draft.exam == exam->id && draft.typed_at >= exam->schedule.start
                                           : problem || (!draft.exam && viewer.now - draft.typed_at < form_draft_life);
        const auto rival = drafts.saved.find(draft.place);
        if (shown && (rival == drafts.saved.end() || rival->second.exam)) {
            const std::string place = draft.place;
            drafts.saved.insert_or_assign(place, std::move(draft));
        }
    }
    return drafts;
}

void save_draft(App& app, const User& author, FormDraft draft, Time now) {
    if (draft.place.empty() || draft.place.size() + draft.page.size() > longest_draft_name.bytes) {
        throw bad_input("A draft must name its form, in at most {0} KiB.", longest_draft_name.in_kib());
    }
    if (draft.text.size() > largest_draft.bytes) {
        throw Refused{
            refuse(Refusal::Kind::too_large, "The text is longer than the limit of {0} KiB.", largest_draft.in_kib())};
    }
    app.rate_limit.take(fmt::format("draft {}", number(author.id)), draft_saves_per_minute, now);
    draft.typed_at = std::min(draft.typed_at, now);
    store::Transaction transaction{app.db()};
    if (!draft.exam || had_begun(app, author, *draft.exam, draft.typed_at)) {
        store::save_draft(app.db(), author.id, draft, now);
        store::trim_drafts(app.db(), author.id, now - form_draft_life, most_drafts, most_draft_bytes);
    }
    transaction.commit();
}

std::string usual_language(App& app, const Viewer& viewer) {
    return viewer.user ? store::last_language(app.db(), viewer.user->id) : "";
}

}  // namespace gavel::service
