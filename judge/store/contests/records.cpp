#include "judge/store/contests/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "judge/model/json.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/topics.hpp"

namespace gavel::store {
namespace {

// Group scores are read only where the verdict and the score do not say all.
const std::string select_attempt =
    "SELECT s.user, s.problem, s.id, s.submitted_at, c.after_end, s.verdict, s.score, s.language, "
    "iif((?2 AND s.score > 0 AND s.verdict != 'AC' OR s.language = 'output') AND NOT s.overridden, "
    "(SELECT nullif(groups, '[]') FROM judgings WHERE id = s.judging), NULL) FROM ";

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
        attempt.sent = sent;
        attempt.at = contest::clock_reading(contest, record.entrants[attempt.entrant].terms, sent, row.get<bool>());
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
    const std::string query = fmt::format(
        "SELECT u.id, u.name, display_name, class, status, {}, team, t.id, t.name FROM contest_entrants "
        "JOIN users u ON u.id = user LEFT JOIN teams t ON t.number = team WHERE contest = ?",
        terms_columns);
    for (Rows row = db.query(query, record.contest.id); row.next();) {
        const auto user = row.get<UserId>();
        contest::Entrant entrant;
        row.read(entrant.id, entrant.name, entrant.group, entrant.status);
        entrant.terms = read_terms(row);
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

}  // namespace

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
                  "LEFT JOIN contest_entrants e ON e.contest = c.contest AND e.user = s.user "
                  "WHERE c.contest = ?1 AND s.problem = ?2 AND NOT s.ignored AND NOT c.after_end "
                  "AND s.submitted_at >= coalesce(e.sitting_at, ?3) AND s.submitted_at < " +
                      entrant_closes("?4") +
                      " AND s.verdict NOT IN ('AC', 'CE', 'JE') "
                      "AND t.value ->> 'verdict' != 'accepted' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?5",
                  contest.id, problem, contest.schedule.start, contest.schedule.end(), count);
}

}  // namespace gavel::store
