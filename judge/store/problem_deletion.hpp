// Deleting a problem with all that refers to it.
#pragma once

#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct SubmissionCount {
    int submissions = 0;
    int users = 0;
};
[[nodiscard]] SubmissionCount count_submissions(Database& db, const ProblemId& problem);

// Deletes one of its submissions, with the source and the judgings. False when none is left.
bool delete_a_submission(Database& db, const ProblemId& problem);

// It must have no submissions. A contest keeps the problem's column under its title.
void delete_problem(Database& db, const ProblemId& problem, Time now);

}  // namespace gavel::store
