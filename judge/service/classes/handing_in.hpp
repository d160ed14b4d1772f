// What a student has still to hand in, and whether a submission came in time.
#pragma once

#include "judge/contest/grades.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// Positions in Contest::problems, without those that have been deleted.
[[nodiscard]] std::vector<std::size_t> unsolved_problems(const contest::Contest& homework, const contest::Grade& grade);
// The same, of the viewer's own grade. While the homework shows only samples, a problem is done once a try passes
// those.
[[nodiscard]] std::vector<std::size_t> problems_to_do(App& app, const Viewer& viewer, const contest::Contest& homework,
                                                      const contest::Grade& grade);

struct MissedDeadline {
    contest::Contest homework;
    bool closed = false;  // So the submission counts for nothing; otherwise it is late.
};

// The homework for which it came after its author's deadline. Only the author and the class's staff are told.
[[nodiscard]] std::vector<MissedDeadline> missed_deadlines(App& app, const Viewer& viewer,
                                                           const Submission& submission);

}  // namespace gavel::service
