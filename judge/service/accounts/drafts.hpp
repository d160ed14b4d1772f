// Keeps what a user has typed into forms, for any computer at which she logs in.
//
// While she sits an exam she has a separate set of drafts, so that the earlier ones are neither shown nor replaced.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/store/drafts.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

using store::FormDraft;

inline constexpr ByteSize largest_draft = mib(1);
// For each user. Past either of the first two, her oldest drafts go.
inline constexpr ByteSize most_draft_bytes = mib(16);
inline constexpr int most_drafts = 1000;
inline constexpr int draft_saves_per_minute = 120;

struct PageDrafts {
    bool open = false;                       // Whether the page may restore drafts at all.
    std::optional<ContestId> exam;           // To which new ones belong.
    std::map<std::string, FormDraft> saved;  // By place.
};

// The viewer's own. `problem` is set for a problem's page, whose drafts are code.
[[nodiscard]] PageDrafts drafts_on(App& app, const Viewer& viewer, std::string_view page,
                                   const std::optional<ProblemId>& problem);

// Of two for one place, the one that was typed later stays. One that names an exam but was typed before its author
// began it is dropped, as is one for a missing problem: a refusal would tell which exams and problems exist.
void save_draft(App& app, const User& author, FormDraft draft, Time now);

// What an editor without a draft is set to: that of the viewer's latest submission, or empty.
[[nodiscard]] std::string usual_language(App& app, const Viewer& viewer);

}  // namespace gavel::service
