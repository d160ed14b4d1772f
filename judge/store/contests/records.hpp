// A contest's record, as it is read from its entrants, submissions and ghosts.
#pragma once

#include <string>
#include <vector>

#include "judge/contest/review.hpp"
#include "judge/model/ids.hpp"
#include "judge/model/user.hpp"
#include "judge/store/changes.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// Given the record as it was at the serial `since`, it reads only the submissions that have changed, where it can.
[[nodiscard]] contest::Record load_record(Database& db, const contest::Contest& contest,
                                          const contest::Record* earlier = nullptr, Serial since = {});
// With that user alone, entrant or not, and her attempts and those that team mates share with her, in the order of
// submission.
[[nodiscard]] contest::Record own_record(Database& db, const contest::Contest& contest, const User& user);
// Stores the record's ghosts and their attempts, in a contest that has none yet.
void insert_ghosts(Database& db, const ContestId& id, const contest::Record& record);

// Of the wrong submissions within the contest's time; commonest first.
[[nodiscard]] std::vector<contest::FailedTest> failed_tests(Database& db, const contest::Contest& contest,
                                                            const ProblemId& problem, int count);

}  // namespace gavel::store
