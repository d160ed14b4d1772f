// What users have typed into forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct FormDraft {
    std::optional<ContestId> exam;     // The one that its author was sitting.
    std::string place;                 // Tells the form from all others.
    std::string page;                  // The path of the page that holds the form.
    std::optional<ProblemId> problem;  // Set on a problem's own page.
    Time typed_at;
    std::string text;  // Only the page's script reads it. Empty: there is no draft any more.
};

// Something that a page is about. Once it is deleted, a new one can take its id.
struct PageSubject {
    enum class Kind { work, problem, school_class, user };
    Kind kind{};
    std::string id;
};

// The epoch if there is no such thing.
[[nodiscard]] Time creation_of(Database& db, const PageSubject& subject);

// Moves the one that `draft` would replace, if it was typed before that moment, to the place "earlier TIME PLACE".
void set_draft_aside(Database& db, UserId user, const FormDraft& draft, Time typed_before);
// Does nothing if a later one is stored, or if its problem is gone.
void save_draft(Database& db, UserId user, const FormDraft& draft, Time now);
// Deletes those outside problems' pages from before `oldest`, and then the oldest of any kind that are over a limit.
void trim_drafts(Database& db, UserId user, Time oldest, int most_drafts, ByteSize most_bytes);
// Of every exam and of none; the oldest first.
[[nodiscard]] std::vector<FormDraft> drafts_on(Database& db, UserId user, std::string_view page,
                                               const std::optional<ProblemId>& problem);

}  // namespace gavel::store
