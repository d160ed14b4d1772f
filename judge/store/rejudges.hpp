// Batches of submissions that are judged again.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "judge/model/submission.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// Queues a new judging of each submission. Those of a preview do not count until it is applied.
[[nodiscard]] RejudgeId insert_rejudge(Database& db, std::string_view scope, RejudgeState state,
                                       std::span<const Submission> submissions, Time now);
[[nodiscard]] std::optional<Rejudge> find_rejudge(Database& db, RejudgeId id);
// Newest first.
[[nodiscard]] std::vector<Rejudge> recent_rejudges(Database& db, int count);
// Among the judgings that have finished. A verdict that an admin set never changes.
[[nodiscard]] std::vector<VerdictChange> changes_of(Database& db, RejudgeId id);

// The first submission that has got another result since the preview was made, and the first problem that has changed
// since the preview judged it.
[[nodiscard]] std::optional<SubmissionId> judged_since(Database& db, RejudgeId id);
[[nodiscard]] std::optional<ProblemId> changed_since(Database& db, RejudgeId id);

void apply_rejudge(Database& db, RejudgeId id);
// Takes its unfinished judgings out of the queue.
void discard_rejudge(Database& db, RejudgeId id);
// For a deleted thing as scopes name it, such as "contest ID". Its previews are discarded, and a later thing of that id
// has none of its rejudges.
void detach_rejudges(Database& db, std::string_view thing);

}  // namespace gavel::store
