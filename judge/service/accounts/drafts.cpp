#include "judge/service/accounts/drafts.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "judge/model/permissions.hpp"
#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/store/classes.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::days form_draft_life{14};
constexpr ByteSize longest_draft_name = kib(4);

// The start of the problem's latest exam, or the epoch if the viewer may have her earlier code.
Time code_withheld_before(App& app, const Calendar& calendar, const Viewer& viewer, const ProblemId& problem) {
    const auto stored = store::find_problem(app.db(), problem);
    if (stored && rights_to(app, viewer, *stored).earlier_code) {
        return {};
    }
    std::optional<Time> latest;
    for (const auto* work : calendar.with_problem(problem)) {
        const Time start = viewer.now < work->schedule.start ? work->first_moment() : work->schedule.start;
        if (work->kind == contest::Kind::exam && start <= viewer.now) {
            latest = std::max({latest.value_or(Time{}), start, work->created_at});
        }
    }
    return latest.value_or(viewer.now);
}

// The page gets the time of its subject's creation, which must not tell what is hidden from what is missing.
bool may_know_of(App& app, const Calendar& calendar, const Viewer& viewer, const PageSubject& subject) {
    switch (subject.kind) {
        case PageSubject::Kind::work: {
            const auto* work = calendar.find(subject.id);
            return work != nullptr && rights_to(app, viewer, *work).existence;
        }
        case PageSubject::Kind::problem: {
            const auto problem = store::find_problem(app.db(), subject.id);
            return problem && rights_to(app, viewer, *problem).statement;
        }
        case PageSubject::Kind::school_class: {
            const auto found = store::find_class(app.db(), subject.id);
            return found && may(viewer, Action::see_all_work, found->id);
        }
        case PageSubject::Kind::user:
            return may_somewhere(viewer, Action::see_all_work);
    }
    return false;
}

// Her time may be over by then: a Submit that comes too late saves the draft again, with her last changes.
bool had_begun(App& app, const User& user, const ContestId& id, Time moment) {
    const auto calendar = calendar_of(app);
    const auto* exam = calendar->find(id);
    if (exam == nullptr || exam->kind != contest::Kind::exam || !is_entrant(app, user, *exam)) {
        return false;
    }
    const auto terms = terms_of(app, viewer_for(user, moment), *exam);
    return exam->window(terms).start <= moment && !exam->awaits_opening(terms, moment);
}

}  // namespace

PageDrafts drafts_on(App& app, const Viewer& viewer, std::string_view page, const std::optional<ProblemId>& problem,
                     std::span<const PageSubject> subjects) {
    if (!viewer.user) {
        return {};
    }
    const auto calendar = calendar_of(app);
    const auto* exam = exam_under_way(app, *calendar, viewer);
    PageDrafts drafts;
    Time sitting_start;
    if (exam != nullptr) {
        sitting_start = terms_of(app, viewer, *exam).sitting_at.value_or(exam->schedule.start);
        drafts.exam = exam->id;
    } else if (problem) {
        drafts.withheld_before = code_withheld_before(app, *calendar, viewer, *problem);
    }
    // Deleting them with their subject would miss those that were still on their way.
    for (const auto& subject : subjects) {
        if (may_know_of(app, *calendar, viewer, subject)) {
            drafts.since = std::max(drafts.since, store::creation_of(app.db(), subject));
        }
    }
    for (auto& draft : store::drafts_on(app.db(), viewer.user->id, page, problem)) {
        const bool withheld =
            drafts.withheld_before != Time{} && (draft.exam || draft.typed_at < drafts.withheld_before);
        if (withheld || draft.typed_at < drafts.since) {
            continue;
        }
        // An exam may be sat again. After it, its code fills an editor that has no other draft.
        const bool shown = exam != nullptr ? draft.exam == exam->id && draft.typed_at >= sitting_start
                                           : problem || (!draft.exam && viewer.now - draft.typed_at < form_draft_life);
        const auto rival = drafts.saved.find(draft.place);
        if (shown && (rival == drafts.saved.end() || rival->second.exam)) {
            const std::string place = draft.place;
            drafts.saved.insert_or_assign(place, std::move(draft));
        }
    }
    return drafts;
}

void save_draft(App& app, const User& author, FormDraft draft, Time now, Time withheld_before) {
    if (draft.place.empty() || draft.place.size() + draft.page.size() > longest_draft_name.bytes) {
        throw bad_input("A draft must name its form, in at most {0} KB.", longest_draft_name.in_kib());
    }
    if (draft.text.size() > largest_draft.bytes) {
        throw Refused{
            refuse(Refusal::Kind::too_large, "The text is longer than the limit of {0} KB.", largest_draft.in_kib())};
    }
    app.rate_limit.take(fmt::format("draft {}", number(author.id)), draft_saves_per_minute, now);
    draft.typed_at = std::min(draft.typed_at, now);
    store::Transaction transaction{app.db()};
    if (!draft.exam || had_begun(app, author, *draft.exam, draft.typed_at)) {
        store::set_draft_aside(app.db(), author.id, draft, withheld_before);
        store::save_draft(app.db(), author.id, draft, now);
        store::trim_drafts(app.db(), author.id, now - form_draft_life, most_drafts, most_draft_bytes);
    }
    transaction.commit();
}

std::string usual_language(App& app, const Viewer& viewer) {
    return viewer.user ? store::last_language(app.db(), viewer.user->id) : "";
}

}  // namespace gavel::service
