// Which submissions belong to which contest.
#pragma once

#include <optional>
#include <vector>

#include "judge/contest/rights.hpp"
#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// With `virtual_only` it counts for its author's virtual run, but is not shown as upsolving.
void link_submission(Database& db, const ContestId& id, SubmissionId submission, bool virtual_only);
// Links what the entrants have sent to the contest's problems within its time and since it was created, as a
// latecomer may have before being named. Homework takes all since its start, as its deadlines may move.
// What was sent in an exam, or outside an entrant's own time, is left out.
// What it links is judged in full.
void link_entrants_submissions(Database& db, const contest::Contest& contest, Time now);
// For a contest that has begun to give partial scores: queues again what may have been judged only to its first
// failure.
void judge_in_full(Database& db, const contest::Contest& contest, Time now);
// Keeps what was sent from `old_end` on as upsolving, though the contest now lasts longer. Without, all of it counts.
void keep_as_upsolving(Database& db, const ContestId& id, std::optional<Time> old_end);
// The same for one submission.
void set_upsolving(Database& db, const ContestId& id, SubmissionId submission, bool upsolving);
[[nodiscard]] std::vector<ContestId> contests_of(Database& db, SubmissionId submission);
void reserve_for_exam(Database& db, SubmissionId submission);
// With those of deleted works.
[[nodiscard]] std::vector<contest::Setter> setters_of(Database& db, SubmissionId submission);
// Call both before the work is deleted. The second is for work that shows its problems to all its entrants by now.
void keep_setters(Database& db, const ContestId& id);
void keep_problems_open(Database& db, const contest::Contest& work);
[[nodiscard]] bool was_opened_to(Database& db, UserId user, const ProblemId& problem);

}  // namespace gavel::store
