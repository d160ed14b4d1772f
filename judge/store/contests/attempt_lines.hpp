// Reads contest_submissions.line, which migration 004 describes.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <vector>

#include "judge/contest/record.hpp"
#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// The position of each user among a record's entrants.
using EntrantPositions = boost::unordered_flat_map<UserId, std::size_t>;

// Appends an attempt for each row, whose one column is a line or null. Passes over those of other users, and those
// whose problem has been taken out of the contest.
void read_attempt_lines(Database& db, const contest::Contest& contest, const EntrantPositions& entrants, Rows rows,
                        std::vector<contest::Attempt>& attempts);

}  // namespace gavel::store
