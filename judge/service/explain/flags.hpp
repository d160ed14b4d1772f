// Inputs that may break the statement's rules: students have flagged them, or accepted programs dispute them.
#pragma once

#include <string_view>
#include <vector>

#include "judge/model/disputed_input.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "judge/store/explanations.hpp"

namespace gavel::service {

inline constexpr std::size_t longest_flag_note = 200;

// For the author, and only of an input that they may see and that nothing has validated. A second flag replaces the
// first.
void flag_counterexample(App& app, const Viewer& viewer, SubmissionId id, std::string_view note);
[[nodiscard]] bool is_flagged(App& app, SubmissionId id);

// The rest is for those who may edit the problem. Newest first.
[[nodiscard]] std::vector<store::Flag> flags_of(App& app, const Problem& problem);
// Shortest first. They last until the problem is changed.
[[nodiscard]] std::vector<DisputedInput> disputed_inputs_of(App& app, const Problem& problem);
void dismiss_flag(App& app, const Viewer& admin, const EditableProblem& problem, SubmissionId id);

}  // namespace gavel::service
