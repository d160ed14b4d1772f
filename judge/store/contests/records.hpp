// Which submissions belong to which contest, and the records that are read from them.
#pragma once

#include <string>
#include <vector>

#include "judge/contest/review.hpp"
#include "judge/model/ids.hpp"
#include "judge/store/changes.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// With `virtual_only` it counts for its author's virtual run, but is not shown as upsolving.
void link_submission(Database& db, const ContestId& id, SubmissionId submission, bool virtual_only);
// Links what the entrants have sent to the contest's problems within its time and since it was created, as a
// latecomer may have before being named.
void link_entrants_submissions(Database& db, const contest::Contest& contest);
[[nodiscard]] std::vector<ContestId> contests_of(Database& db, SubmissionId submission);

// Given the record as it was at the serial `since`, it reads only the submissions that have changed, where it can.
[[nodiscard]] contest::Record load_record(Database& db, const contest::Contest& contest,
                                          const contest::Record* earlier = nullptr, Serial since = {});
// One user's, entrant or not, in the order of submission. Their `entrant` is 0.
[[nodiscard]] std::vector<contest::Attempt> attempts_by(Database& db, const contest::Contest& contest, UserId user);
// Stores the record's ghosts and their attempts, in a contest that has none yet.
void insert_ghosts(Database& db, const ContestId& id, const contest::Record& record);

// Of the wrong submissions within the contest's time; commonest first.
[[nodiscard]] std::vector<contest::FailedTest> failed_tests(Database& db, const contest::Contest& contest,
                                                            const ProblemId& problem, int count);

}  // namespace gavel::store
