#include "judge/store/contests/records.hpp"

#include <algorithm>
#include <map>

#include "judge/model/json.hpp"
#include "judge/store/contests/attempt_lines.hpp"
#include "judge/store/contests/topics.hpp"

namespace gavel::store {
namespace {

// ?1 is the contest, ?2 its classes and ?3 its end: whoever joined a class later was never there.
const std::string select_entrant =
    "SELECT id, name, display_name, class_name, status FROM contest_entrants JOIN users ON id = user "
    "WHERE contest = ?1 "
    "UNION ALL SELECT id, name, display_name, class_name, 0 FROM users "
    "WHERE ?2 != '[]' AND class_name IN (SELECT value FROM json_each(?2)) AND NOT admin AND NOT disabled "
    "AND created_at < ?3 AND NOT EXISTS (SELECT 1 FROM contest_entrants WHERE contest = ?1 AND user = users.id)";

void load_ghosts(Database& db, contest::Record& record) {
    const auto read_ghost = [](Rows& row) {
        contest::Entrant ghost{.ghost = true};
        row.read(ghost.id, ghost.name, ghost.group, ghost.status);
        return ghost;
    };
    const auto& contest = record.contest;
    record.entrants =
        db.all(read_ghost, "SELECT id, name, organization, status FROM ghosts WHERE contest = ? ORDER BY position",
               contest.id);
    // In a contest that was shortened, the rest never happened: ghosts do not upsolve.
    // Feeds are in order of time, so the number of the last attempt spares a count.
    record.attempts.reserve(db.first(column<std::size_t>,
                                     "SELECT min(number, 1000000) FROM ghost_attempts WHERE contest = ? "
                                     "ORDER BY at DESC, number DESC",
                                     contest.id)
                                .value_or(0));
    for (Rows row = db.query("SELECT at, number, ghost, problem, verdict, score FROM ghost_attempts "
                             "WHERE contest = ? AND at < ? ORDER BY at, number",
                             contest.id, contest.schedule.duration);
         row.next();) {
        auto& attempt = record.attempts.emplace_back();
        row.read(attempt.at, attempt.id, attempt.entrant, attempt.problem, attempt.verdict, attempt.score);
    }
}

// Found without counting them. Room that is reserved and never used takes no memory.
std::size_t most_attempts(Database& db, const ContestId& id) {
    return db
        .first(column<std::size_t>,
               "SELECT min(1000000, (SELECT max(submission) FROM contest_submissions WHERE contest = ?1) - "
               "(SELECT min(submission) FROM contest_submissions WHERE contest = ?1) + 1)",
               id)
        .value();
}

// The ids of the submissions that changed after the serial ?2.
const std::string select_changed =
    "SELECT CAST(substr(topic, length('submission/') + 1) AS INTEGER) FROM changes "
    "WHERE serial > ?2 AND +topic LIKE 'submission/%'";

// Whether only submissions can have changed.
bool has_same_frame(Database& db, const contest::Record& record, const contest::Record& earlier, Serial since) {
    return std::max(last_change(db, topic::contests), last_change(db, topic::problems)) <= since &&
           std::ranges::equal(record.entrants, earlier.entrants, {}, &contest::Entrant::id, &contest::Entrant::id);
}

// Each changed attempt takes its old place, so that the record stays in order and needs no sorting.
void merge_attempts(contest::Record& record, const contest::Record& earlier,
                    const std::vector<std::int64_t>& changed_ids, const std::vector<contest::Attempt>& changed) {
    std::map<std::int64_t, const contest::Attempt*> replacements;  // Null for one that no longer counts.
    for (const auto id : changed_ids) {
        replacements[id] = nullptr;
    }
    for (const auto& attempt : changed) {
        replacements[attempt.id] = &attempt;
    }
    record.attempts.reserve(earlier.attempts.size() + changed.size());
    for (const auto& attempt : earlier.attempts) {
        if (earlier.entrants[attempt.entrant].ghost) {
            continue;
        }
        const auto replaced = replacements.extract(attempt.id);
        if (const auto* present = replaced ? replaced.mapped() : &attempt) {
            record.attempts.push_back(*present);
        }
    }
    for (const auto& [id, attempt] : replacements) {
        if (attempt != nullptr) {
            record.attempts.push_back(*attempt);
        }
    }
}

}  // namespace

void link_submission(Database& db, const ContestId& id, SubmissionId submission, bool virtual_only) {
    db.execute("INSERT INTO contest_submissions (contest, submission, virtual_only) VALUES (?, ?, ?)", id, submission,
               virtual_only);
    note_change(db, topic::contest(id));
}

void link_entrants_submissions(Database& db, const contest::Contest& contest) {
    const auto& schedule = contest.schedule;
    const int linked = db.execute(
        "INSERT OR IGNORE INTO contest_submissions (contest, submission) SELECT ?1, id FROM submissions "
        "WHERE user IN (SELECT id FROM (" +
            select_entrant +
            ")) "
            "AND problem IN (SELECT problem FROM contest_problems WHERE contest = ?1) AND submitted_at < ?3 "
            "AND submitted_at >= max(?4, (SELECT created_at FROM contests WHERE id = ?1))",
        contest.id, encode(contest.classes), schedule.end(), schedule.start);
    db.execute(
        "UPDATE submissions SET contest = ?1 WHERE contest IS NULL AND submitted_at < ?2 "
        "AND id IN (SELECT submission FROM contest_submissions WHERE contest = ?1)",
        contest.id, schedule.end());
    if (linked > 0) {
        // The submissions themselves have not changed, so load_record() must be told to read them all.
        note_change(db, topic::contests);
        note_change(db, topic::contest(contest.id));
    }
}

std::vector<ContestId> contests_of(Database& db, SubmissionId submission) {
    return db.all(column<ContestId>, "SELECT contest FROM contest_submissions WHERE submission = ?", submission);
}

contest::Record load_record(Database& db, const contest::Contest& contest, const contest::Record* earlier,
                            Serial since) {
    const Transaction snapshot{db, Transaction::Mode::read};
    contest::Record record{.contest = contest};
    load_ghosts(db, record);

    EntrantPositions positions;
    for (Rows row = db.query(select_entrant, contest.id, encode(contest.classes), contest.schedule.end());
         row.next();) {
        positions.emplace(row.get<UserId>(), record.entrants.size());
        auto& entrant = record.entrants.emplace_back();
        row.read(entrant.id, entrant.name, entrant.group, entrant.status);
    }

    const std::string sql = "SELECT line FROM contest_submissions WHERE contest = ?1 AND NOT virtual_only";
    if (earlier == nullptr || !has_same_frame(db, record, *earlier, since)) {
        record.attempts.reserve(record.attempts.size() + most_attempts(db, contest.id));
        read_attempt_lines(db, contest, positions, db.query(sql, contest.id), record.attempts);
        return record;
    }
    std::vector<contest::Attempt> changed;
    read_attempt_lines(db, contest, positions,
                       db.query(sql + " AND submission IN (" + select_changed + ")", contest.id, since), changed);
    merge_attempts(record, *earlier, db.all(column<std::int64_t>, select_changed, contest.id, since), changed);
    return record;
}

// The bounds on the id keep the rest of the user's history from being read.
std::vector<contest::Attempt> attempts_by(Database& db, const contest::Contest& contest, UserId user) {
    std::vector<contest::Attempt> attempts;
    read_attempt_lines(
        db, contest, {{user, 0}},
        db.query("SELECT line FROM submissions s INDEXED BY submissions_by_user "
                 "CROSS JOIN contest_submissions c ON c.contest = ?1 AND c.submission = s.id "
                 "WHERE s.user = ?2 AND s.id >= (SELECT min(submission) FROM contest_submissions WHERE contest = ?1) "
                 "AND s.id <= (SELECT max(submission) FROM contest_submissions WHERE contest = ?1) "
                 "ORDER BY s.submitted_at, s.id",
                 contest.id, user),
        attempts);
    return attempts;
}

void insert_ghosts(Database& db, const ContestId& id, const contest::Record& record) {
    // Ghosts come first in any record, so their positions hold.
    for (std::size_t position = 0; const auto& entrant : record.entrants) {
        if (entrant.ghost) {
            db.execute("INSERT INTO ghosts VALUES (?, ?, ?, ?, ?, ?)", id, position++, entrant.id, entrant.name,
                       entrant.group, entrant.status);
        }
    }
    for (const auto& attempt : record.attempts) {
        if (record.entrants.at(attempt.entrant).ghost) {
            db.execute("INSERT INTO ghost_attempts VALUES (?, ?, ?, ?, ?, ?, ?)", id, attempt.at, attempt.id,
                       attempt.entrant, attempt.problem, attempt.verdict, attempt.score);
        }
    }
    note_change(db, topic::contest(id));
}

std::vector<contest::FailedTest> failed_tests(Database& db, const contest::Contest& contest, const ProblemId& problem,
                                              int count) {
    // The stored result may hold bytes that are not UTF-8, which SQLite's JSON functions pass over.
    return db.all([](Rows& row) { return contest::FailedTest{row.get<std::string>(), row.get<int>()}; },
                  "SELECT test, count(*) FROM (SELECT (SELECT t.value ->> 'name' FROM json_each(j.result, '$.tests') t "
                  "WHERE t.value ->> 'verdict' != 'accepted' ORDER BY t.key) AS test "
                  "FROM contest_submissions c CROSS JOIN submissions s ON s.id = c.submission "
                  "CROSS JOIN judgings j ON j.id = s.judging WHERE c.contest = ? AND s.problem = ? AND NOT s.ignored "
                  "AND s.submitted_at >= ? AND s.submitted_at < ? AND s.verdict NOT IN ('AC', 'CE', 'JE')) "
                  "WHERE test IS NOT NULL GROUP BY test ORDER BY 2 DESC, 1 LIMIT ?",
                  contest.id, problem, contest.schedule.start, contest.schedule.end(), count);
}

}  // namespace gavel::store
