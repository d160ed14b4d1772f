// The judgings that are still to be done. Live submissions go before rejudges, those that have had less of the slots
// before those that have had more, and users take turns.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/model/progress.hpp"
#include "judge/model/submission.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

struct QueuedJudging {
    JudgingId id{};
    SubmissionId submission{};
    std::optional<RejudgeId> rejudge;
    Time queued_at;
    std::optional<Time> started_at;
    int failures = 0;                        // Tries on which judging itself failed.
    std::optional<RevisionNumber> revision;  // Of the problem, once its task is loaded.
    SlotUse use;                             // Until it last gave way.
};

void enqueue(Database& db, SubmissionId submission, UserId user, Time now);

// The one that is next to start.
[[nodiscard]] std::optional<QueuedJudging> next_in_queue(Database& db);
// The first that waits in one of these languages.
[[nodiscard]] std::optional<QueuedJudging> next_in_queue(Database& db, const std::set<std::string>& languages);
// Started or not, in the queue's order.
[[nodiscard]] std::vector<QueuedJudging> unfinished_judgings(Database& db, int count);
[[nodiscard]] std::vector<QueuedJudging> unfinished_judgings(Database& db, RejudgeId rejudge);
[[nodiscard]] int queue_depth(Database& db);
// Among those that wait, from 1.
[[nodiscard]] int place_in_queue(Database& db, SubmissionId submission);

void mark_started(Database& db, const QueuedJudging& judging, Time now);
// Puts it back in the queue, to go on from there.
void suspend(Database& db, const QueuedJudging& judging, const JudgingProgress& progress);
// What it had done when it gave way. None, if the problem was at another revision then.
[[nodiscard]] JudgingProgress progress_of(Database& db, const QueuedJudging& judging);
// Puts it back in its first place, to start afresh, with the given count of failures.
void requeue(Database& db, const QueuedJudging& judging);
// All start afresh. For when no judging can be under way.
void requeue_all(Database& db);
// The first result of a judging stands; a later one changes nothing and gives false.
bool finish(Database& db, const QueuedJudging& judging, const Result& result, Time now);

}  // namespace gavel::store
