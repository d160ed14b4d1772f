// Judging submissions again, with or without a preview. For admins, and for a teacher within one of her contests or
// homework.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/model/submission.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// One submission, or all those of a problem, of a contest, or of a problem in a contest.
struct RejudgeScope {
    std::optional<SubmissionId> submission;
    std::optional<ProblemId> problem;
    std::optional<ContestId> contest;
};

// One that the viewer may rejudge.
class AllowedScope : public RejudgeScope {
    explicit AllowedScope(RejudgeScope checked) : RejudgeScope{std::move(checked)} {}
    friend AllowedScope allowed_scope(App& app, const Viewer& viewer, const RejudgeScope& scope);
};

[[nodiscard]] AllowedScope allowed_scope(App& app, const Viewer& viewer, const RejudgeScope& scope);

// Queues the work and returns. The verdicts of a preview do not count until it is applied.
RejudgeId start_rejudge(App& app, const Viewer& admin, const AllowedScope& scope, bool preview);

// One of such a scope. Any other is refused like a missing one.
class OwnRejudge : public Rejudge {
    explicit OwnRejudge(Rejudge checked) : Rejudge{std::move(checked)} {}
    friend OwnRejudge own_rejudge(App& app, const Viewer& viewer, RejudgeId id);
};

[[nodiscard]] OwnRejudge own_rejudge(App& app, const Viewer& viewer, RejudgeId id);

struct RejudgeView {
    Rejudge rejudge;
    std::vector<VerdictChange> changes;  // So far.
    std::optional<Refusal> outdated;     // Why a preview can no longer be applied.
};

[[nodiscard]] RejudgeView view_rejudge(App& app, const Viewer& viewer, RejudgeId id);
[[nodiscard]] std::vector<Rejudge> recent_rejudges(App& app, const Viewer& viewer);
// Applies a preview, or discards it.
void decide_rejudge(App& app, const Viewer& admin, const OwnRejudge& checked, bool apply);

// Returns when all of it is judged: by the server if one runs, and otherwise here.
void await_rejudge(App& app, RejudgeId id, const std::function<void(const Rejudge&)>& on_progress);

}  // namespace gavel::service
