#include "judge/store/contests/links.hpp"

#include "judge/model/json.hpp"
#include "judge/model/source.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/topics.hpp"
#include "judge/store/rejudges.hpp"

namespace gavel::store {
namespace {

// The columns of former_setters, for works that still exist.
const std::string select_setters =
    "SELECT c.submission, iif(w.open OR w.admins_only, '[]', w.classes), "
    "s.submitted_at < " +
    entrant_closes("w.start + w.duration + w.late_period") +
    " FROM contest_submissions c CROSS JOIN contests w ON w.id = c.contest "
    "CROSS JOIN submissions s ON s.id = c.submission "
    "LEFT JOIN contest_entrants e ON e.contest = w.id AND e.user = s.user WHERE ";

// One that another scored contest holds has been judged in full. One without a verdict may be under way.
void rejudge_cut_short(Database& db, const contest::Contest& contest, const std::vector<SubmissionId>& ids, Time now) {
    if (!contest.is_scored()) {
        return;
    }
    std::vector<Submission> cut_short;
    for (const SubmissionId id : ids) {
        if (db.query("SELECT 1 FROM submissions WHERE id = ?1 AND coalesce(verdict, '') NOT IN ('AC', 'CE', 'JE') "
                     "AND NOT overridden AND NOT EXISTS (SELECT 1 FROM contest_submissions l JOIN contests c "
                     "ON c.id = l.contest WHERE submission = ?1 AND c.id != ?2 AND rules != ?3)",
                     id, contest.id, contest::Rules::icpc)
                .next()) {
            cut_short.push_back({.id = id});
        }
    }
    if (!cut_short.empty()) {
        std::ignore = insert_rejudge(db, "contest " + contest.id, RejudgeState::applied, cut_short, now);
    }
}

}  // namespace

void link_submission(Database& db, const ContestId& id, SubmissionId submission, bool virtual_only) {
    db.execute("INSERT INTO contest_submissions (contest, submission, virtual_only) VALUES (?, ?, ?)", id, submission,
               virtual_only);
    note_change(db, topic::contest(id));
}

void link_entrants_submissions(Database& db, const contest::Contest& contest, Time now) {
    const auto& schedule = contest.schedule;
    const auto linked =
        db.all(column<SubmissionId>,
               "INSERT OR IGNORE INTO contest_submissions (contest, submission) SELECT ?1, id FROM submissions "
               "WHERE user IN (SELECT user FROM contest_entrants WHERE contest = ?1 AND sitting_at IS NULL) "
               "AND NOT for_exam "
               "AND (?5 = 0 OR (SELECT submitted_at BETWEEN opened_at AND coalesce(due, opened_at + ?5) - 1 "
               "FROM contest_entrants e WHERE e.contest = ?1 AND e.user = submissions.user)) "
               "AND +problem IN (SELECT problem FROM contest_problems WHERE contest = ?1) AND submitted_at >= ?3 "
               "AND (?2 OR submitted_at < ?4 AND submitted_at >= (SELECT created_at FROM contests WHERE id = ?1)) "
               "AND (SELECT languages = '[]' OR submissions.language IN (SELECT value FROM json_each(languages) UNION "
               "SELECT ?6) "
               "FROM contests WHERE id = ?1) "
               "RETURNING submission",
               contest.id, contest.is_homework(), schedule.start, schedule.end(), contest.own_time, outputs_language);
    db.execute(
        "UPDATE submissions SET contest = ?1 WHERE +contest IS NULL AND submitted_at < ?2 "
        "AND id IN (SELECT submission FROM contest_submissions WHERE contest = ?1)",
        contest.id, contest.closes());
    if (!linked.empty()) {
        rejudge_cut_short(db, contest, linked, now);
        // The submissions themselves have not changed, so load_record() must be told to read them all.
        note_change(db, topic::contests);
        note_change(db, topic::contest(contest.id));
    }
}

void judge_in_full(Database& db, const contest::Contest& contest, Time now) {
    rejudge_cut_short(
        db, contest,
        db.all(column<SubmissionId>, "SELECT submission FROM contest_submissions WHERE contest = ?", contest.id), now);
}

void keep_as_upsolving(Database& db, const ContestId& id, std::optional<Time> old_end) {
    db.execute(
        "UPDATE contest_submissions SET after_end = ?2 IS NOT NULL WHERE contest = ?1 "
        "AND (?2 IS NULL OR (SELECT submitted_at >= " +
            entrant_closes("?2") +
            " FROM submissions s LEFT JOIN contest_entrants e ON e.contest = ?1 AND e.user = s.user "
            "WHERE s.id = submission))",
        id, old_end);
    note_change(db, topic::contests);
    note_change(db, topic::contest(id));
}

void set_upsolving(Database& db, const ContestId& id, SubmissionId submission, bool upsolving) {
    db.execute("UPDATE contest_submissions SET after_end = ? WHERE contest = ? AND submission = ?", upsolving, id,
               submission);
    note_change(db, topic::contests);
    note_change(db, topic::contest(id));
}

std::vector<ContestId> contests_of(Database& db, SubmissionId submission) {
    return db.all(column<ContestId>, "SELECT contest FROM contest_submissions WHERE submission = ?", submission);
}

void reserve_for_exam(Database& db, SubmissionId submission) {
    db.execute("UPDATE submissions SET for_exam = 1 WHERE id = ?", submission);
}

std::vector<contest::Setter> setters_of(Database& db, SubmissionId submission) {
    const auto read = [](Rows& row) {
        std::ignore = row.get<SubmissionId>();
        return contest::Setter{decode<std::vector<ClassId>>(row.get<std::string>()), row.get<bool>()};
    };
    return db.all(read,
                  select_setters + "c.submission = ?1 UNION ALL SELECT * FROM former_setters WHERE submission = ?1",
                  submission);
}

void keep_setters(Database& db, const ContestId& id) {
    db.execute("INSERT INTO former_setters " + select_setters + "c.contest = ?", id);
}

void keep_problems_open(Database& db, const contest::Contest& work) {
    db.execute(
        "WITH sent AS (SELECT DISTINCT s.user, s.problem FROM contest_submissions c "
        "JOIN submissions s ON s.id = c.submission JOIN contest_entrants e ON e.contest = ?1 AND e.user = s.user "
        "WHERE c.contest = ?1 AND s.problem IN (SELECT problem FROM contest_problems WHERE contest = ?1)) "
        "INSERT OR IGNORE INTO opened_problems SELECT user, problem FROM sent UNION "
        "SELECT mate, problem FROM shared_submissions m JOIN submissions s ON s.id = m.submission "
        "WHERE m.contest = ?1 AND (user, problem) IN sent UNION "
        "SELECT m.user, problem FROM sent, class_members m "
        "WHERE m.class IN (SELECT value FROM json_each(?2)) AND role > ?3",
        work.id, encode(work.classes), Role::student);
}

bool was_opened_to(Database& db, UserId user, const ProblemId& problem) {
    return db.query("SELECT 1 FROM opened_problems WHERE user = ? AND problem = ?", user, problem).next();
}

}  // namespace gavel::store
