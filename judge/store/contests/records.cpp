#include "judge/store/contests/records.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "judge/model/json.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/topics.hpp"
#include "judge/store/rejudges.hpp"

namespace gavel::store {
namespace {

// Group scores are read only where the verdict and the score do not say all.
const std::string select_attempt =
    "SELECT s.user, s.problem, s.id, s.submitted_at, c.after_end, s.verdict, s.score, s.language, "
    "iif((?2 AND s.score > 0 AND s.verdict != 'AC' OR s.language = 'output') AND NOT s.overridden, "
    "(SELECT nullif(groups, '[]') FROM judgings WHERE id = s.judging), NULL) FROM ";

// The columns of former_setters, for works that still exist.
const std::string select_setters =
    "SELECT c.submission, iif(w.open, '[]', w.classes), "
    "s.submitted_at < max(w.start + w.duration + w.late_period, coalesce(e.due, 0)) "
    "FROM contest_submissions c CROSS JOIN contests w ON w.id = c.contest "
    "CROSS JOIN submissions s ON s.id = c.submission "
    "LEFT JOIN contest_entrants e ON e.contest = w.id AND e.user = s.user WHERE ";

// The position of each user among a record's entrants.
using EntrantPositions = std::unordered_map<UserId, std::size_t>;

// Passes over the attempts of other users, and those whose problem has been taken out of the contest.
std::vector<contest::Attempt> read_attempts(Rows row, const contest::Record& record, const EntrantPositions& entrants) {
    const auto& contest = record.contest;
    std::map<std::string, std::shared_ptr<const std::vector<GroupScore>>, std::less<>> known_groups;
    std::vector<contest::Attempt> attempts;
    while (row.next()) {
        const auto entrant = entrants.find(row.get<UserId>());
        const auto problem = contest.position_of(row.get<std::string_view>());
        if (entrant == entrants.end() || !problem) {
            continue;
        }
        auto& attempt = attempts.emplace_back(
            contest::Attempt{.id = row.get<std::int64_t>(), .entrant = entrant->second, .problem = *problem});
        const auto sent = row.get<Time>();
        attempt.at = sent - contest.schedule.start;
        if (row.get<bool>()) {
            attempt.at = std::max(attempt.at, contest.schedule.duration);
        } else if (const auto& opened = record.entrants[attempt.entrant].terms.opened_at;
                   opened && contest.has_own_clocks() && sent < contest.schedule.end()) {
            attempt.at = sent - *opened;
        }
        row.read(attempt.verdict, attempt.score, attempt.language);
        if (const auto groups = row.get<std::optional<std::string>>()) {
            auto& shared = known_groups[*groups];
            if (!shared) {
                shared = std::make_shared<const std::vector<GroupScore>>(decode<std::vector<GroupScore>>(*groups));
            }
            attempt.groups = shared;
        }
    }
    return attempts;
}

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
    for (Rows row = db.query("SELECT at, number, ghost, problem, verdict, score FROM ghost_attempts "
                             "WHERE contest = ? AND at < ? ORDER BY at, number",
                             contest.id, contest.schedule.duration);
         row.next();) {
        auto& attempt = record.attempts.emplace_back();
        row.read(attempt.at, attempt.id, attempt.entrant, attempt.problem, attempt.verdict, attempt.score);
    }
}

// A team stands under its members' class, if they have the same one.
EntrantPositions load_entrants(Database& db, contest::Record& record) {
    EntrantPositions positions;
    std::map<TeamNumber, std::size_t> teams;
    for (Rows row =
             db.query("SELECT u.id, u.name, display_name, class, status, opened_at, joined_at, due, grade, note, "
                      "team, t.id, t.name FROM contest_entrants JOIN users u ON u.id = user "
                      "LEFT JOIN teams t ON t.number = team WHERE contest = ?",
                      record.contest.id);
         row.next();) {
        const auto user = row.get<UserId>();
        contest::Entrant entrant;
        auto& terms = entrant.terms;
        row.read(entrant.id, entrant.name, entrant.group, entrant.status, terms.opened_at, terms.joined_at, terms.due,
                 terms.grade, terms.note);
        const auto number = row.get<std::optional<TeamNumber>>();
        const std::size_t next = record.entrants.size();
        const std::size_t position = number ? teams.try_emplace(*number, next).first->second : next;
        positions.emplace(user, position);
        if (position == next) {
            record.entrants.push_back(entrant);
        }
        if (number) {
            auto& team = record.entrants[position];
            row.read(team.id, team.name);
            team.members.push_back({entrant.id, entrant.name});
            std::ranges::sort(team.members, {}, &contest::Person::id);
            team.group = team.group == entrant.group ? team.group : "";
        }
    }
    return positions;
}

void add_team_mates_attempts(Database& db, contest::Record& own, UserId user) {
    const std::string shared =
        "submissions s CROSS JOIN contest_submissions c ON c.contest = ?1 AND c.submission = s.id "
        "WHERE s.id IN (SELECT submission FROM shared_submissions WHERE mate = ?3 AND contest = ?1) AND NOT s.ignored";
    const auto& contest = own.contest;
    EntrantPositions mates;
    for (const UserId mate : db.all(column<UserId>, "SELECT s.user FROM " + shared, contest.id, false, user)) {
        mates[mate] = 0;
    }
    if (!mates.empty()) {
        std::ranges::move(
            read_attempts(db.query(select_attempt + shared, contest.id, contest.is_scored(), user), own, mates),
            std::back_inserter(own.attempts));
        std::ranges::sort(own.attempts, {}, [](const auto& attempt) { return std::pair{attempt.at, attempt.id}; });
    }
}

// The ids of the submissions that changed after the serial ?3.
const std::string select_changed =
    "SELECT CAST(substr(topic, length('submission/') + 1) AS INTEGER) FROM changes "
    "WHERE serial > ?3 AND +topic LIKE 'submission/%'";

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
               "WHERE user IN (SELECT user FROM contest_entrants WHERE contest = ?1) AND NOT for_exam "
               "AND (?5 = 0 OR submitted_at - (SELECT opened_at FROM contest_entrants e "
               "WHERE e.contest = ?1 AND e.user = submissions.user) BETWEEN 0 AND ?5 - 1) "
               "AND +problem IN (SELECT problem FROM contest_problems WHERE contest = ?1) AND submitted_at >= ?3 "
               "AND (?2 OR submitted_at < ?4 AND submitted_at >= (SELECT created_at FROM contests WHERE id = ?1)) "
               "AND (SELECT languages = '[]' OR submissions.language IN (SELECT value FROM json_each(languages)) "
               "FROM contests WHERE id = ?1) "
               "RETURNING submission",
               contest.id, contest.is_homework(), schedule.start, schedule.end(), contest.own_time);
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
        "AND (SELECT submitted_at FROM submissions WHERE id = submission) >= coalesce(?2, 0)",
        id, old_end);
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

contest::Record load_record(Database& db, const contest::Contest& contest, const contest::Record* earlier,
                            Serial since) {
    const Transaction snapshot{db, Transaction::Mode::read};
    contest::Record record{.contest = contest};
    load_ghosts(db, record);

    const EntrantPositions positions = load_entrants(db, record);
    const auto sql = select_attempt +
                     "contest_submissions c CROSS JOIN submissions s ON s.id = c.submission "
                     "WHERE c.contest = ?1 AND NOT virtual_only AND NOT s.ignored";
    if (earlier == nullptr || !has_same_frame(db, record, *earlier, since)) {
        std::ranges::move(read_attempts(db.query(sql, contest.id, contest.is_scored()), record, positions),
                          std::back_inserter(record.attempts));
        return record;
    }
    const auto changed = read_attempts(
        db.query(sql + " AND c.submission IN (" + select_changed + ")", contest.id, contest.is_scored(), since), record,
        positions);
    merge_attempts(record, *earlier, db.all(column<std::int64_t>, select_changed, contest.id, false, since), changed);
    return record;
}

// The bounds on the id keep the rest of the user's history from being read.
contest::Record own_record(Database& db, const contest::Contest& contest, const User& user) {
    contest::Record record{contest,
                           {{.id = user.name,
                             .name = user.display_name,
                             .group = user.class_name(),
                             .terms = terms_of(db, contest.id, user.id)}},
                           {}};
    record.attempts = read_attempts(
        db.query(
            select_attempt +
                "submissions s INDEXED BY submissions_by_user "
                "CROSS JOIN contest_submissions c ON c.contest = ?1 AND c.submission = s.id "
                "WHERE s.user = ?3 AND s.id >= (SELECT min(submission) FROM contest_submissions WHERE contest = ?1) "
                "AND s.id <= (SELECT max(submission) FROM contest_submissions WHERE contest = ?1) "
                "AND NOT s.ignored ORDER BY s.submitted_at, s.id",
            contest.id, contest.is_scored(), user.id),
        record, {{user.id, 0}});
    add_team_mates_attempts(db, record, user.id);
    return record;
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
                  "SELECT t.value ->> 'name', count(*) FROM contest_submissions c CROSS JOIN submissions s ON s.id = "
                  "c.submission "
                  "CROSS JOIN judgings j ON j.id = s.judging CROSS JOIN json_each(j.result, '$.tests') t "
                  "WHERE c.contest = ? AND s.problem = ? AND NOT s.ignored AND NOT c.after_end "
                  "AND s.submitted_at >= ? AND s.submitted_at < ? AND s.verdict NOT IN ('AC', 'CE', 'JE') "
                  "AND t.value ->> 'verdict' != 'accepted' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?",
                  contest.id, problem, contest.schedule.start, contest.schedule.end(), count);
}

}  // namespace gavel::store
