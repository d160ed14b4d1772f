#include "judge/store/problem_deletion.hpp"

#include "judge/store/changes.hpp"
#include "judge/store/jobs.hpp"
#include "judge/store/rejudges.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::store {

SubmissionCount count_submissions(Database& db, const ProblemId& problem) {
    const auto read = [](Rows& row) { return SubmissionCount{row.get<int>(), row.get<int>()}; };
    return db.first(read, "SELECT count(*), count(DISTINCT user) FROM submissions WHERE problem = ?", problem).value();
}

bool delete_a_submission(Database& db, const ProblemId& problem) {
    const auto id = db.first(column<SubmissionId>, "SELECT id FROM submissions WHERE problem = ? LIMIT 1", problem);
    if (!id) {
        return false;
    }
    note_submission_change(db, *id);
    db.execute("DELETE FROM contest_submissions WHERE submission = ?", *id);
    db.execute("UPDATE submissions SET judging = NULL WHERE id = ?", *id);
    db.execute("DELETE FROM judgings WHERE submission = ?", *id);
    db.execute("DELETE FROM sources WHERE submission = ?", *id);
    db.execute("DELETE FROM submissions WHERE id = ?", *id);
    return true;
}

void delete_problem(Database& db, const ProblemId& problem, Time now) {
    for (const ContestId& contest :
         db.all(column<ContestId>, "SELECT contest FROM contest_problems WHERE problem = ?", problem)) {
        note_change(db, topic::contest(contest));
    }
    db.execute(
        "UPDATE contest_problems SET title = (SELECT title FROM problems WHERE id = ?1) "
        "WHERE problem = ?1 AND title = ''",
        problem);
    // A judging under way may still need the contents, so their time of grace starts now.
    db.execute("UPDATE contents SET stored_at = ? WHERE hash IN (SELECT hash FROM problem_contents WHERE problem = ?)",
               now, problem);
    // These name it without a foreign key, and must not pass to the next problem of that id.
    db.execute("UPDATE clarifications SET problem = '' WHERE problem = ?", problem);
    db.execute("DELETE FROM uploads WHERE problem = ?", problem);
    detach_jobs(db, problem);
    detach_rejudges(db, "problem " + problem);
    db.execute("DELETE FROM problems WHERE id = ?", problem);
    note_change(db, topic::problems);
    note_change(db, topic::queue);
}

}  // namespace gavel::store
