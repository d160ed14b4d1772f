// What an admin can see of a submission's history, and decide about it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Every judging that counts or once did, oldest first.
[[nodiscard]] std::vector<Judging> judging_history(App& app, SubmissionId id);

// Ignoring needs a reason; counting it again does not.
void set_ignored(App& app, const Admin& admin, SubmissionId id, bool ignored, std::string_view reason);
// An override outlasts rejudges. Without a verdict, the judge's own counts again.
void override_verdict(App& app, const Admin& admin, SubmissionId id, std::optional<Verdict> verdict,
                      std::string_view reason);

}  // namespace gavel::service
