// Who may see and do what. Pages, the API and event streams all get their answers here.
#pragma once

#include <optional>
#include <string_view>

#include "judge/model/problem.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/refusal.hpp"

namespace gavel::service {

[[nodiscard]] bool may_see_problem(App& app, const Viewer& viewer, const Problem& problem);

struct SubmissionRights {
    bool existence = false;
    bool verdict = false;       // With the score, time, memory and each test's verdict.
    bool source = false;        // With compiler messages and output on samples.
    bool hidden_tests = false;  // Their names, times and details, and the causes of judge errors.
};

[[nodiscard]] SubmissionRights rights_to(App& app, const Viewer& viewer, const Submission& submission);

// The contest that a new submission counts for, given the one that its author named.
[[nodiscard]] OrRefusal<std::optional<ContestId>> contest_for(App& app, const Viewer& author, const Problem& problem,
                                                              std::string_view language,
                                                              const std::optional<ContestId>& named);

[[nodiscard]] pipeline::Coverage coverage_for(App& app, const Submission& submission);

}  // namespace gavel::service
