// Who votes on a problem's generated inputs, and the inputs that they have voted down.
#pragma once

#include <string_view>
#include <vector>

#include "judge/model/disputed_input.hpp"
#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// The latest accepted submission of each of the first users to solve it, so that the choice holds still.
[[nodiscard]] std::vector<SubmissionId> voting_submissions(Database& db, const ProblemId& problem, std::size_t count);

// Only the shortest few of one revision are kept.
void save_disputed_input(Database& db, const ProblemId& problem, std::string_view revision,
                         const DisputedInput& dispute);
// Of the present revision, shortest first.
[[nodiscard]] std::vector<DisputedInput> disputed_inputs(Database& db, const ProblemId& problem);

}  // namespace gavel::store
