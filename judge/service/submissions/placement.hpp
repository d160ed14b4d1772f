// Which contests and homework a new submission counts for.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Contests may share a problem, so it can count in several.
struct Placement {
    std::vector<ContestId> live;
    std::vector<ContestId> past;          // As upsolving, or in a virtual run.
    std::vector<ContestId> virtual_runs;  // Those of `past` for whose run she meant it.
    std::vector<ContestId> homework;
    std::optional<ContestId> main;  // The one to show it under.
    bool for_exam = false;          // No other work ever takes it.
};

// Refuses one who names a running contest outside her own time, whatever the problem.
void check_own_time(App& app, const Viewer& author, const ContestId& named);

// Whether a submission that names no work would be refused, as meant for a contest in which her time is not running.
[[nodiscard]] bool must_name_work(App& app, const Viewer& author, const ProblemId& problem);

// The problem, if the author may submit to it now.
[[nodiscard]] Problem problem_to_submit_to(App& app, const Viewer& author, const ProblemId& id,
                                           const std::optional<ContestId>& named);

// In an exam it counts for that alone. Otherwise it counts in each running contest of which its author is an entrant,
// whichever they named; unless they named a running one, in each that is open to them; and for their homework. Refuses
// a language that one of those does not allow.
[[nodiscard]] Placement place_submission(App& app, const Viewer& author, const Problem& problem,
                                         std::string_view language, const std::optional<ContestId>& named);

[[nodiscard]] pipeline::Coverage coverage_for(App& app, const Submission& submission);

}  // namespace gavel::service
