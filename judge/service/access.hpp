// Who may see and do what. Pages, the API and event streams all get their answers here.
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

// A hidden problem opens with a contest or a homework for those who can see that, and closes again while it is kept
// for another contest. One who sits an exam sees its problems alone.
[[nodiscard]] bool may_see_problem(App& app, const Viewer& viewer, const Problem& problem);

struct SubmissionRights {
    bool existence = false;
    bool verdict = false;       // With the score, time, memory and each test's verdict.
    bool samples = false;       // Without the verdict: that it has been judged, and how it did on the samples.
    bool source = false;        // With compiler messages and output on samples.
    bool hidden_tests = false;  // Their names, times and details, and the causes of judge errors.
};

[[nodiscard]] SubmissionRights rights_to(App& app, const Viewer& viewer, const Submission& submission);

// Where a new submission counts. Contests may share a problem, so that can be in several.
struct Placement {
    std::vector<ContestId> live;
    std::vector<ContestId> past;  // As upsolving, or in a virtual run.
    std::vector<ContestId> homework;
    std::optional<ContestId> main;  // The one to show it under.
};

// It counts in each running contest of which its author is an entrant, whichever they named; and unless they named a
// running one, in each that is open to them. Homework takes it in any case. Refuses a language that one of those does
// not allow.
[[nodiscard]] OrRefusal<Placement> place_submission(App& app, const Viewer& author, const Problem& problem,
                                                    std::string_view language, const std::optional<ContestId>& named);

[[nodiscard]] pipeline::Coverage coverage_for(App& app, const Submission& submission);

}  // namespace gavel::service
