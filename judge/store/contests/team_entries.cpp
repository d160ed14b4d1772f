#include "judge/store/contests/team_entries.hpp"

#include "judge/model/json.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/topics.hpp"

namespace gavel::store {
namespace {

const std::string select_team_entry =
    "SELECT number, id, name, user FROM contest_entrants JOIN teams ON number = team WHERE contest = ?1 ";

// Of a row of contest_entrants in the contest ?1.
const std::string entrant_has_submitted =
    "EXISTS (SELECT 1 FROM submissions s CROSS JOIN contest_submissions c ON c.contest = ?1 AND c.submission = s.id "
    "WHERE s.user = contest_entrants.user)";

TeamEntry read_team_entry(Rows& row) {
    TeamEntry entry;
    row.read(entry.number, entry.id, entry.name, entry.member);
    return entry;
}

// Takes those for whom `condition` holds out of the team ?2.
void release_members(Database& db, const contest::Contest& contest, TeamNumber team, const std::string& condition) {
    const std::string released = " WHERE contest = ?1 AND team = ?2 AND " + condition;
    db.execute("DELETE FROM contest_entrants" + released +
                   " AND user NOT IN (SELECT user FROM class_members WHERE role = ?4 "
                   "AND class IN (SELECT value FROM json_each(?3)))",
               contest.id, team, encode(contest.classes), Role::student);
    db.execute("UPDATE contest_entrants SET team = NULL" + released, contest.id, team);
    // Attempts have changed hands, so load_record() must be told to read them all.
    note_change(db, topic::contests);
    note_change(db, topic::contest(contest.id));
}

}  // namespace

std::vector<TeamEntry> team_entries(Database& db, const ContestId& id) {
    return db.all(read_team_entry, select_team_entry + "GROUP BY number ORDER BY id", id);
}

std::optional<TeamEntry> find_team_entry(Database& db, const ContestId& id, std::string_view team) {
    return db.first(read_team_entry, select_team_entry + "AND id = ?2", id, team);
}

std::optional<TeamEntry> team_entry_of(Database& db, const ContestId& id, UserId member) {
    return db.first(read_team_entry, select_team_entry + "AND user = ?2", id, member);
}

std::vector<ContestId> contests_entered_by(Database& db, TeamNumber team) {
    return db.all(column<ContestId>, "SELECT DISTINCT contest FROM contest_entrants WHERE team = ?", team);
}

bool has_submitted(Database& db, const ContestId& id, TeamNumber team) {
    return db
        .query("SELECT 1 FROM contest_entrants WHERE contest = ?1 AND team = ?2 AND " + entrant_has_submitted, id, team)
        .next();
}

void enter_team(Database& db, const contest::Contest& contest, const Team& team) {
    // A team has one grade, so what was decided about a newcomer alone must not pass to her mates.
    const auto entered = find_team_entry(db, contest.id, team.id);
    const auto terms = entered ? terms_of(db, contest.id, entered->member) : contest::Terms{};
    for (const User& member : team.members) {
        enter(db, contest.id, member.id);
        db.execute("UPDATE contest_entrants SET team = ?, named = 0 WHERE contest = ? AND user = ?", team.number,
                   contest.id, member.id);
    }
    // Joining a team neither lifts a disqualification nor starts a clock again.
    db.execute(
        "UPDATE contest_entrants SET grade = ?3, excused = ?4, note = ?5, "
        "(status, opened_at, due, extra_time, sitting_at) = "
        "(SELECT max(status), min(opened_at), max(due), max(extra_time), max(sitting_at) "
        "FROM contest_entrants WHERE contest = ?1 AND team = ?2) WHERE contest = ?1 AND team = ?2",
        contest.id, team.number, terms.grade, terms.excused, terms.note);
    release_members(
        db, contest, team.number,
        "user NOT IN (SELECT user FROM team_members WHERE team = ?2 AND NOT invited) AND NOT " + entrant_has_submitted);
}

void withdraw_team(Database& db, const contest::Contest& contest, TeamNumber team) {
    release_members(db, contest, team, "TRUE");
}

std::optional<contest::Entrant> virtual_team_of(Database& db, const ContestId& id, UserId user, Time started_at) {
    contest::Entrant team;
    for (Rows row = db.query("SELECT t.id, t.name, u.name, u.display_name FROM virtual_runs own "
                             "JOIN virtual_runs mate USING (contest, team, started_at) "
                             "JOIN teams t ON t.number = own.team JOIN users u ON u.id = mate.user "
                             "WHERE own.contest = ? AND own.user = ? AND own.started_at = ? ORDER BY u.name",
                             id, user, started_at);
         row.next();) {
        auto& member = team.members.emplace_back();
        row.read(team.id, team.name, member.id, member.name);
    }
    return team.is_team() ? std::optional{std::move(team)} : std::nullopt;
}

void share_within_teams(Database& db, const contest::Contest& contest) {
    db.execute("DELETE FROM shared_submissions WHERE contest = ? AND NOT virtual", contest.id);
    db.execute(
        "INSERT INTO shared_submissions SELECT s.id, mate.user, ?1, 0 FROM contest_entrants e "
        "CROSS JOIN contest_entrants mate USING (contest, team) CROSS JOIN submissions s ON s.user = e.user "
        "CROSS JOIN contest_submissions c ON c.contest = ?1 AND c.submission = s.id "
        "WHERE e.contest = ?1 AND mate.user != e.user AND NOT c.after_end "
        "AND s.submitted_at >= min(?2, coalesce(e.sitting_at, ?2)) AND s.submitted_at < " +
            entrant_closes("?3"),
        contest.id, contest.schedule.start, contest.schedule.end());
}

void share_with_team(Database& db, const ContestId& id, SubmissionId submission, UserId author) {
    db.execute(
        "INSERT INTO shared_submissions SELECT ?2, mate.user, ?1, 0 FROM contest_entrants own "
        "JOIN contest_entrants mate USING (contest, team) WHERE contest = ?1 AND own.user = ?3 AND mate.user != ?3",
        id, submission, author);
}

void share_with_virtual_team(Database& db, const ContestId& id, SubmissionId submission, UserId author) {
    db.execute(
        "INSERT INTO shared_submissions SELECT ?2, mate.user, ?1, 1 FROM virtual_runs own "
        "JOIN virtual_runs mate USING (contest, team, started_at) "
        "WHERE contest = ?1 AND own.user = ?3 AND mate.user != ?3 "
        "AND started_at = (SELECT max(started_at) FROM virtual_runs WHERE contest = ?1 AND user = ?3)",
        id, submission, author);
}

bool is_shared_with(Database& db, SubmissionId submission, UserId mate) {
    return db.query("SELECT 1 FROM shared_submissions WHERE submission = ? AND mate = ?", submission, mate).next();
}

int count_shared_with(Database& db, UserId mate) {
    return db.first(column<int>, "SELECT count(DISTINCT submission) FROM shared_submissions WHERE mate = ?", mate)
        .value();
}

std::set<std::pair<UserId, UserId>> mates_on(Database& db, const ProblemId& problem,
                                             const std::optional<ContestId>& work) {
    const auto pairs = db.all([](Rows& row) { return std::pair<UserId, UserId>{row.get<UserId>(), row.get<UserId>()}; },
                              "SELECT user, mate FROM submissions s JOIN shared_submissions ON submission = s.id "
                              "WHERE problem = ?1 AND (?2 IS NULL OR EXISTS "
                              "(SELECT 1 FROM contest_submissions c WHERE c.contest = ?2 AND c.submission = s.id))",
                              problem, work);
    return {pairs.begin(), pairs.end()};
}

}  // namespace gavel::store
