#include "judge/store/rejudges.hpp"

#include "judge/store/changes.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::store {
namespace {

const std::string select_rejudge =
    "SELECT id, scope, state, created_at, (SELECT count(*) FROM judgings WHERE rejudge = rejudges.id), "
    "(SELECT count(finished_at) FROM judgings WHERE rejudge = rejudges.id) FROM rejudges ";

Rejudge read_rejudge(Rows& row) {
    Rejudge rejudge;
    row.read(rejudge.id, rejudge.scope, rejudge.state, rejudge.created_at, rejudge.total, rejudge.finished);
    return rejudge;
}

void set_rejudge_state(Database& db, RejudgeId id, RejudgeState state) {
    db.execute("UPDATE rejudges SET state = ? WHERE id = ?", state, id);
    note_change(db, topic::queue);
}

}  // namespace

RejudgeId insert_rejudge(Database& db, std::string_view scope, RejudgeState state,
                         std::span<const Submission> submissions, Time now) {
    const auto id =
        db.insert<RejudgeId>("INSERT INTO rejudges (scope, state, created_at) VALUES (?, ?, ?)", scope, state, now);
    for (const Submission& submission : submissions) {
        db.execute(
            "INSERT INTO judgings (submission, rejudge, replaces, queued_at) "
            "SELECT id, ?2, judging, ?3 FROM submissions WHERE id = ?1",
            submission.id, id, now);
    }
    note_change(db, topic::queue);
    return id;
}

std::optional<Rejudge> find_rejudge(Database& db, RejudgeId id) {
    return db.first(read_rejudge, select_rejudge + "WHERE id = ?", id);
}

std::vector<Rejudge> recent_rejudges(Database& db, int count) {
    return db.all(read_rejudge, select_rejudge + "ORDER BY id DESC LIMIT ?", count);
}

std::vector<VerdictChange> changes_of(Database& db, RejudgeId id) {
    const auto read = [](Rows& row) {
        VerdictChange change;
        row.read(change.submission, change.user_name, change.problem, change.before, change.after, change.score_before,
                 change.score_after);
        return change;
    };
    return db.all(read,
                  "SELECT s.id, users.name, s.problem, old.verdict, new.verdict, old.score, new.score "
                  "FROM judgings new JOIN submissions s ON s.id = new.submission JOIN users ON users.id = s.user "
                  "LEFT JOIN judgings old ON old.id = new.replaces WHERE new.rejudge = ? AND NOT s.overridden "
                  "AND new.finished_at IS NOT NULL AND (old.verdict IS NOT new.verdict OR old.score IS NOT new.score) "
                  "ORDER BY s.id",
                  id);
}

std::optional<SubmissionId> judged_since(Database& db, RejudgeId id) {
    return db.first(column<SubmissionId>,
                    "SELECT s.id FROM judgings j JOIN submissions s ON s.id = j.submission "
                    "WHERE j.rejudge = ? AND (s.judging > j.id OR s.judging <> j.replaces) ORDER BY s.id",
                    id);
}

std::optional<ProblemId> changed_since(Database& db, RejudgeId id) {
    return db.first(column<ProblemId>,
                    "SELECT p.id FROM judgings j JOIN submissions s ON s.id = j.submission "
                    "JOIN problems p ON p.id = s.problem WHERE j.rejudge = ? AND j.revision <> p.revision",
                    id);
}

void apply_rejudge(Database& db, RejudgeId id) {
    set_rejudge_state(db, id, RejudgeState::applied);
    for (const JudgingId judging :
         db.all(column<JudgingId>, "SELECT id FROM judgings WHERE rejudge = ? AND finished_at IS NOT NULL", id)) {
        adopt_judging(db, judging);
    }
}

void discard_rejudge(Database& db, RejudgeId id) {
    set_rejudge_state(db, id, RejudgeState::discarded);
    db.execute("DELETE FROM judgings WHERE rejudge = ? AND finished_at IS NULL", id);
}

void detach_rejudges(Database& db, std::string_view thing) {
    for (const RejudgeId id : db.all(column<RejudgeId>,
                                     "SELECT id FROM rejudges WHERE instr(' ' || scope || ' ', ' ' || ? || ' ') "
                                     "AND scope NOT LIKE '% (deleted)'",
                                     thing)) {
        if (find_rejudge(db, id).value().state == RejudgeState::preview) {
            discard_rejudge(db, id);
        }
        db.execute("UPDATE rejudges SET scope = scope || ' (deleted)' WHERE id = ?", id);
    }
}

}  // namespace gavel::store
