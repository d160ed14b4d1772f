#include "judge/store/queue.hpp"

#include "judge/contest/scoring.hpp"
#include "judge/model/json.hpp"
#include "judge/model/source.hpp"
#include "judge/store/changes.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::store {
namespace {

const std::string select_queued =
    "SELECT id, submission, rejudge, queued_at, started_at, failures, over_limit, slot_time "
    "FROM judgings INDEXED BY queue WHERE finished_at IS NULL ";
// A live submission's rejudge is null, which sorts first.
const std::string in_queue_order = "ORDER BY rejudge, over_limit, slot_time, turn, id LIMIT ?";
const std::string set_afresh = "SET started_at = NULL, over_limit = 0, slot_time = 0, tests_so_far = NULL";

QueuedJudging read_queued(Rows& row) {
    QueuedJudging judging;
    row.read(judging.id, judging.submission, judging.rejudge, judging.queued_at, judging.started_at, judging.failures,
             judging.use.over_limit, judging.use.time);
    return judging;
}

void note_progress(Database& db, const QueuedJudging& judging) {
    note_change(db, topic::submission(judging.submission));
    note_change(db, topic::queue);
}

}  // namespace

// A user's first waiting submission joins the turn that is being served, and each further one the turn after
// their last. So a flood from one user puts at most one submission ahead of anyone else's. One that has given way has
// had its turn.
void enqueue(Database& db, SubmissionId submission, UserId user, Time now) {
    db.execute(
        "WITH live AS (SELECT turn, submission FROM judgings INDEXED BY queue "
        "WHERE finished_at IS NULL AND rejudge IS NULL AND slot_time = 0) "
        "INSERT INTO judgings (submission, queued_at, turn) VALUES (?1, ?3, coalesce("
        "(SELECT max(turn) + 1 FROM live CROSS JOIN submissions s ON s.id = submission WHERE s.user = ?2), "
        "(SELECT min(turn) FROM live), 0))",
        submission, user, now);
    note_change(db, topic::queue);
}

std::optional<QueuedJudging> next_in_queue(Database& db) {
    return db.first(read_queued, select_queued + "AND started_at IS NULL " + in_queue_order, 1);
}

std::optional<QueuedJudging> next_in_queue(Database& db, const std::set<std::string>& languages) {
    return db.first(read_queued,
                    select_queued +
                        "AND started_at IS NULL AND (SELECT language FROM submissions s WHERE s.id = submission) "
                        "IN (SELECT value FROM json_each(?) UNION SELECT ?) " +
                        in_queue_order,
                    encode(languages), outputs_language, 1);
}

std::vector<QueuedJudging> unfinished_judgings(Database& db, int count) {
    return db.all(read_queued, select_queued + in_queue_order, count);
}

std::vector<QueuedJudging> unfinished_judgings(Database& db, RejudgeId rejudge) {
    return db.all(read_queued, select_queued + "AND rejudge = ? ORDER BY id", rejudge);
}

int queue_depth(Database& db) {
    return db.first(column<int>, "SELECT count(*) FROM judgings INDEXED BY queue WHERE finished_at IS NULL").value();
}

int place_in_queue(Database& db, SubmissionId submission) {
    return db
        .first(column<int>,
               "SELECT count(*) + 1 FROM judgings INDEXED BY queue "
               "WHERE finished_at IS NULL AND rejudge IS NULL AND started_at IS NULL AND slot_time = 0 "
               "AND (turn, id) < (SELECT turn, id FROM judgings WHERE submission = ? AND rejudge IS NULL)",
               submission)
        .value();
}

void mark_started(Database& db, const QueuedJudging& judging, Time now) {
    db.execute("UPDATE judgings SET started_at = ? WHERE id = ?", now, judging.id);
    note_progress(db, judging);
}

void suspend(Database& db, const QueuedJudging& judging, const JudgingProgress& progress) {
    db.execute(
        "UPDATE judgings SET started_at = NULL, over_limit = ?, slot_time = ?, tests_so_far = ?, tests_revision = ? "
        "WHERE id = ? AND finished_at IS NULL",
        progress.use.over_limit, progress.use.time, encode(progress.tests), judging.revision, judging.id);
    note_progress(db, judging);
}

JudgingProgress progress_of(Database& db, const QueuedJudging& judging) {
    const auto tests =
        db.first(column<std::string>,
                 "SELECT tests_so_far FROM judgings WHERE id = ? AND tests_so_far IS NOT NULL AND tests_revision = ?",
                 judging.id, judging.revision);
    return tests ? JudgingProgress{judging.use, decode<std::vector<TestResult>>(*tests)} : JudgingProgress{};
}

void requeue(Database& db, const QueuedJudging& judging) {
    db.execute("UPDATE judgings " + set_afresh + ", failures = ? WHERE id = ? AND finished_at IS NULL",
               judging.failures, judging.id);
    note_progress(db, judging);
}

void requeue_all(Database& db) {
    // A restart that changes nothing must not look like a change, or it would be backed up.
    if (db.execute("UPDATE judgings INDEXED BY queue " + set_afresh +
                   " WHERE finished_at IS NULL AND (started_at IS NOT NULL OR slot_time > 0)") > 0) {
        note_change(db, topic::queue);
    }
}

bool finish(Database& db, const QueuedJudging& judging, const Result& result, Time now) {
    const JudgingId id = judging.id;
    if (db.execute("UPDATE judgings SET finished_at = ?, verdict = ?, score = ?, time = ?, memory = ?, groups = ?, "
                   "result = ?, revision = ?, tests_so_far = NULL WHERE id = ? AND finished_at IS NULL",
                   now, result.verdict, result.score, result.time, result.memory, encode(contest::subtasks_of(result)),
                   encode(result), judging.revision, id) == 0) {
        return false;
    }
    const bool held_back =
        db.query("SELECT 1 FROM judgings j JOIN rejudges r ON r.id = j.rejudge WHERE j.id = ? AND r.state != ?", id,
                 RejudgeState::applied)
            .next();
    if (!held_back) {
        adopt_judging(db, id);
    }
    note_change(db, topic::queue);
    return true;
}

}  // namespace gavel::store
