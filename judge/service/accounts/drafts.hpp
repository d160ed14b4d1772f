// Keeps what a user has typed into forms, for any computer at which she logs in.
//
// While she sits an exam she has a separate set of drafts, so that the earlier ones are neither shown nor replaced.
// Outside her own time, a problem of the exam shows only what she has typed since its start.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/store/drafts.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

using store::FormDraft;
using store::PageSubject;

inline constexpr ByteSize largest_draft = mib(1);
// For each user. Past either of the first two, her oldest drafts go.
inline constexpr ByteSize most_draft_bytes = mib(16);
inline constexpr int most_drafts = 1000;
inline constexpr int draft_saves_per_minute = 120;

struct PageDrafts {
    Time since;                              // Older ones were typed for something that is deleted.
    Time withheld_before;                    // Older ones are hers again after an exam.
    std::optional<ContestId> exam;           // To which new ones belong.
    std::map<std::string, FormDraft> saved;  // By place.
};

// The viewer's own. `problem` is set for a problem's page, whose drafts are code.
[[nodiscard]] PageDrafts drafts_on(App& app, const Viewer& viewer, std::string_view page,
                                   const std::optional<ProblemId>& problem, std::span<const PageSubject> subjects = {});

// Of two for one place, the one that was typed later stays. One that names an exam but was typed before its author
// began it is dropped, as is one for a missing problem: a refusal would tell which exams and problems exist.
// `withheld_before` is that of the page: a draft which it did not show is set aside, not replaced.
void save_draft(App& app, const User& author, FormDraft draft, Time now, Time withheld_before = {});

// What an editor without a draft is set to: that of the viewer's latest submission, or empty.
[[nodiscard]] std::string usual_language(App& app, const Viewer& viewer);

}  // namespace gavel::service
