#include "judge/store/contests/entrants.hpp"

#include <fmt/format.h>

#include "judge/model/json.hpp"
#include "judge/model/user.hpp"
#include "judge/store/contests/topics.hpp"

namespace gavel::store {
namespace {

// The row of the user ?2 in the contest ?1, with those of her team mates.
const std::string where_entrant =
    " WHERE contest = ?1 AND user IN (SELECT ?2 UNION SELECT mate.user FROM contest_entrants own "
    "JOIN contest_entrants mate USING (contest, team) WHERE own.contest = ?1 AND own.user = ?2)";

// Of the contest ?1: nothing has been sent by them, or decided about them.
const std::string is_untouched =
    "status = 0 AND extra_time = 0 AND NOT excused AND coalesce(opened_at, due, grade, sitting_at, hand_mark, team) "
    "IS NULL AND NOT EXISTS (SELECT 1 FROM submissions s "
    "CROSS JOIN contest_submissions c ON c.contest = ?1 AND c.submission = s.id WHERE s.user = contest_entrants.user)";

}  // namespace

std::optional<contest::EntrantStatus> entrant_status(Database& db, const ContestId& id, UserId user) {
    return db.first(column<contest::EntrantStatus>,
                    "SELECT status FROM contest_entrants WHERE contest = ? AND user = ?", id, user);
}

std::vector<std::string> named_entrants(Database& db, const ContestId& id) {
    return db.all(column<std::string>,
                  "SELECT name FROM contest_entrants JOIN users ON id = user WHERE contest = ? AND named ORDER BY name",
                  id);
}

EntrantClasses classes_of_entrants(Database& db, const ContestId& id) {
    EntrantClasses classes;
    for (Rows row = db.query("SELECT name, m.class, role FROM contest_entrants e JOIN users ON id = e.user "
                             "JOIN class_members m ON m.user = id WHERE contest = ?",
                             id);
         row.next();) {
        auto& of_entrant = classes[row.get<std::string>()];
        of_entrant.push_back({row.get<ClassId>(), row.get<Role>()});
    }
    return classes;
}

void name_entrants(Database& db, const ContestId& id, std::span<const User> users) {
    for (const User& user : users) {
        enter(db, id, user.id);
        db.execute("UPDATE contest_entrants SET named = 1 WHERE contest = ? AND user = ?", id, user.id);
    }
    note_change(db, topic::contest(id));
}

void unname_entrants(Database& db, const contest::Contest& contest) {
    db.execute(
        "DELETE FROM contest_entrants WHERE contest = ?1 AND named "
        "AND class NOT IN (SELECT value FROM json_each(?2)) AND " +
            is_untouched,
        contest.id, encode(contest.classes));
    db.execute("UPDATE contest_entrants SET named = 0 WHERE contest = ?", contest.id);
    note_change(db, topic::contest(contest.id));
}

bool enter_classes(Database& db, const contest::Contest& contest, std::optional<Time> joined_at) {
    // A disabled student cannot compete, but keeps a row in the grade sheet.
    const std::string students =
        "FROM class_members m JOIN users ON id = m.user WHERE m.class IN (SELECT value FROM json_each(?2)) "
        "AND role = ?3 AND (?4 OR NOT disabled)";
    const auto classes = encode(contest.classes);
    db.execute("DELETE FROM contest_entrants WHERE contest = ?1 AND NOT named AND user NOT IN (SELECT m.user " +
                   students + ") AND " + is_untouched,
               contest.id, classes, Role::student, contest.is_homework());
    note_change(db, topic::contest(contest.id));
    return db.execute(
               "INSERT INTO contest_entrants (contest, user, class, joined_at) SELECT ?1, m.user, min(m.class), ?5 " +
                   students +
                   " GROUP BY m.user ON CONFLICT DO UPDATE SET class = excluded.class WHERE class != excluded.class",
               contest.id, classes, Role::student, contest.is_homework(), joined_at) > 0;
}

void enter(Database& db, const ContestId& id, UserId user) {
    if (db.execute("INSERT OR IGNORE INTO contest_entrants (contest, user, class) VALUES (?1, ?2, "
                   "coalesce((SELECT class FROM class_members WHERE user = ?2 ORDER BY home DESC, class), ''))",
                   id, user) > 0) {
        note_change(db, topic::contest(id));
    }
}

void set_entrant_status(Database& db, const ContestId& id, UserId user, contest::EntrantStatus status) {
    enter(db, id, user);
    db.execute("UPDATE contest_entrants SET status = ?3" + where_entrant, id, user, status);
    note_change(db, topic::contest(id));
}

bool delete_entrant(Database& db, const ContestId& id, UserId user) {
    note_change(db, topic::contests);  // Her time may have been the last.
    note_change(db, topic::contest(id));
    return db.execute("DELETE FROM contest_entrants WHERE contest = ? AND user = ?", id, user) > 0;
}

bool set_ghost_status(Database& db, const ContestId& id, std::string_view ghost, contest::EntrantStatus status) {
    note_change(db, topic::contest(id));
    return db.execute("UPDATE ghosts SET status = ? WHERE contest = ? AND id = ?", status, id, ghost) > 0;
}

contest::Terms read_terms(Rows& row) {
    contest::Terms terms;
    row.read(terms.opened_at, terms.joined_at, terms.due, terms.grade, terms.note, terms.extra_time, terms.sitting_at,
             terms.excused, terms.hand_mark);
    return terms;
}

contest::Terms terms_of(Database& db, const ContestId& id, UserId user) {
    static const std::string query =
        fmt::format("SELECT {} FROM contest_entrants WHERE contest = ? AND user = ?", terms_columns);
    return db.first(read_terms, query, id, user).value_or(contest::Terms{});
}

void set_terms(Database& db, const ContestId& id, UserId user, const contest::Terms& terms) {
    // The contest carries such terms, and the times of her attempts follow from them.
    if (terms.has_special_time() || terms_of(db, id, user).has_special_time()) {
        note_change(db, topic::contests);
    }
    enter(db, id, user);
    db.execute(
        "UPDATE contest_entrants SET opened_at = ?3, due = ?4, grade = ?5, note = ?6, extra_time = ?7, "
        "sitting_at = ?8, excused = ?9, hand_mark = ?10" +
            where_entrant,
        id, user, terms.opened_at, terms.due, terms.grade, terms.note, terms.extra_time, terms.sitting_at,
        terms.excused, terms.hand_mark);
    note_change(db, topic::contest(id));
}

std::vector<contest::Terms> special_times(Database& db, const ContestId& id) {
    static const std::string query =
        fmt::format("SELECT {} FROM contest_entrants WHERE contest = ? AND (extra_time > 0 OR sitting_at IS NOT NULL)",
                    terms_columns);
    return db.all(read_terms, query, id);
}

std::vector<std::pair<UserId, contest::Terms>> all_terms(Database& db, const ContestId& id) {
    const auto read = [](Rows& row) {
        const auto user = row.get<UserId>();
        return std::pair{user, read_terms(row)};
    };
    return db.all(read, fmt::format("SELECT user, {} FROM contest_entrants WHERE contest = ?", terms_columns), id);
}

std::string entrant_closes(std::string_view common_end) {
    return fmt::format("(iif(e.sitting_at IS NULL, max({}, coalesce(e.due, 0)), e.due) + coalesce(e.extra_time, 0))",
                       common_end);
}

bool was_seen_at(Database& db, const ContestId& exam, UserId user, std::string_view address) {
    return db.query("SELECT 1 FROM exam_addresses WHERE contest = ? AND user = ? AND address = ?", exam, user, address)
        .next();
}

void note_address(Database& db, const ContestId& exam, UserId user, std::string_view address, Time now) {
    db.execute("INSERT OR IGNORE INTO exam_addresses VALUES (?, ?, ?, ?)", exam, user, address, now);
    note_change(db, topic::clarifications(exam));
    note_change(db, topic::contest(exam));
}

std::vector<Sighting> second_addresses(Database& db, const ContestId& exam) {
    const auto read = [](Rows& row) {
        Sighting seen;
        row.read(seen.name, seen.display_name, seen.address, seen.first_at);
        return seen;
    };
    return db.all(read,
                  "SELECT name, display_name, address, first_at FROM exam_addresses JOIN users ON id = user "
                  "WHERE contest = ?1 AND user IN (SELECT user FROM exam_addresses WHERE contest = ?1 GROUP BY user "
                  "HAVING count(*) > 1) ORDER BY name, first_at",
                  exam);
}

std::vector<contest::VirtualRun> virtual_runs_of(Database& db, const ContestId& id, UserId user) {
    return db.all([](Rows& row) { return contest::VirtualRun{row.get<Time>(), row.get<Time>()}; },
                  "SELECT started_at, ends_at FROM virtual_runs WHERE contest = ? AND user = ? ORDER BY 1 DESC", id,
                  user);
}

bool has_virtual_run_after(Database& db, UserId user, Time time) {
    return db.query("SELECT 1 FROM virtual_runs WHERE user = ? AND ends_at > ?", user, time).next();
}

void save_virtual_run(Database& db, const ContestId& id, UserId user, const contest::VirtualRun& run,
                      std::optional<TeamNumber> team) {
    db.execute("REPLACE INTO virtual_runs VALUES (?, ?, ?, ?, ?)", id, user, run.start, run.end, team);
    note_change(db, topic::contest(id));
}

void end_virtual_run(Database& db, const ContestId& id, UserId user, Time now) {
    db.execute(
        "WITH own AS (SELECT * FROM virtual_runs WHERE contest = ?1 AND user = ?2 ORDER BY started_at DESC LIMIT 1) "
        "UPDATE virtual_runs SET ends_at = ?3 WHERE contest = ?1 AND started_at = (SELECT started_at FROM own) "
        "AND (user = ?2 OR team = (SELECT team FROM own))",
        id, user, now);
    note_change(db, topic::contest(id));
}

}  // namespace gavel::store
