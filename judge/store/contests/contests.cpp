#include "judge/store/contests/contests.hpp"

#include <tuple>

#include "judge/model/json.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/topics.hpp"
#include "judge/store/jobs.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/rejudges.hpp"

namespace gavel::store {
namespace {

// The columns that an edit may change. stored_members() has the same order, without the last two, which are JSON.
const std::string contest_columns =
    "title, start, duration, freeze, zone, rules, penalty, open, has_ghosts, thawed, sources_open, kind, feedback, "
    "hides_problems, own_time, late_period, late_penalty, planned_duration, planned_freeze, cut_freeze, "
    "board_published, description, term_weight, hand_share, marks_released, added_own_time, admins_only, "
    "languages, classes";

auto stored_members(auto& c) {
    return std::tie(c.title, c.schedule.start, c.schedule.duration, c.schedule.freeze, c.zone, c.rules, c.penalty,
                    c.open, c.has_ghosts, c.thawed, c.sources_open, c.kind, c.feedback, c.hides_problems, c.own_time,
                    c.late_period, c.late_penalty, c.planned_duration, c.planned_freeze, c.cut_freeze,
                    c.board_published, c.description, c.term_weight, c.hand_share, c.marks_released, c.added_own_time,
                    c.admins_only);
}

const std::string select_contest =
    "SELECT id, created_at, (SELECT iif(min(coalesce(k.archived, 0)) AND NOT contests.open, max(k.archived), NULL) "
    "FROM json_each(contests.classes) j LEFT JOIN classes k ON k.id = j.value), " +
    contest_columns + " FROM contests ";

auto contest_reader(Database& db) {
    return [&db](Rows& row) {
        contest::Contest c;
        std::apply([&](auto&... members) { row.read(c.id, c.created_at, c.archived, members...); }, stored_members(c));
        c.languages = decode<std::vector<std::string>>(row.get<std::string>());
        c.classes = decode<std::vector<std::string>>(row.get<std::string>());
        const auto read_problem = [](Rows& columns) {
            contest::Problem problem;
            columns.read(problem.label, problem.id, problem.title, problem.own_title, problem.weight, problem.colour,
                         problem.section);
            return problem;
        };
        c.problems =
            db.all(read_problem,
                   "SELECT label, coalesce(problem, ''), coalesce(p.title, c.title), c.title, weight, colour, section "
                   "FROM contest_problems c LEFT JOIN problems p ON p.id = problem "
                   "WHERE contest = ? ORDER BY position",
                   c.id);
        c.special_times = special_times(db, c.id);
        return c;
    };
}

void note_settings_change(Database& db, const ContestId& id) {
    note_change(db, topic::contests);
    note_change(db, topic::contest(id));
}

}  // namespace

std::vector<contest::Contest> all_contests(Database& db) {
    return db.all(contest_reader(db), select_contest + "ORDER BY start DESC, id");
}

std::vector<contest::Contest> contests_of_class(Database& db, const ClassId& id) {
    return db.all(contest_reader(db),
                  select_contest + "WHERE ? IN (SELECT value FROM json_each(classes)) ORDER BY start + duration, id",
                  id);
}

std::optional<contest::Contest> find_contest(Database& db, std::string_view id) {
    return db.first(contest_reader(db), select_contest + "WHERE id = ?", id);
}

void save_contest(Database& db, const contest::Contest& contest, Time now) {
    const auto save = [&](const auto&... members) {
        std::string values = "?1";
        for (std::size_t number = 2; number <= sizeof...(members) + 2; ++number) {
            values += fmt::format(", ?{}", number);
        }
        db.execute(
            fmt::format(
                "INSERT INTO contests ({0}, id, created_at) VALUES ({1}, ?, ?) ON CONFLICT DO UPDATE SET ({0}) = ({1})",
                contest_columns, values),
            members..., encode(contest.languages), encode(contest.classes), contest.id, now);
    };
    std::apply(save, stored_members(contest));
    db.execute("DELETE FROM contest_problems WHERE contest = ?", contest.id);
    for (std::size_t position = 0; const auto& problem : contest.problems) {
        db.execute(
            "INSERT INTO contest_problems (contest, position, label, problem, title, weight, colour, section) "
            "VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?, ?)",
            contest.id, position++, problem.label, problem.id,
            problem.own_title.empty() ? problem.title : problem.own_title, problem.weight, problem.colour,
            problem.section);
    }
    note_settings_change(db, contest.id);
}

void delete_contest(Database& db, const ContestId& id, Time now) {
    keep_setters(db, id);
    const auto contest = find_contest(db, id).value();
    if (now >= (contest.is_homework() ? contest.schedule.start : contest.last_moment())) {
        keep_problems_open(db, contest);
    } else if (contest.hides_problems) {
        for (const auto& problem : contest.problems) {
            set_hidden(db, problem.id, true);
        }
    }
    db.execute("DELETE FROM contests WHERE id = ?", id);
    db.execute(
        "UPDATE submissions SET contest = (SELECT contest FROM contest_submissions WHERE submission = submissions.id) "
        "WHERE contest = ?",
        id);
    detach_rejudges(db, "contest " + id);
    detach_jobs(db, "contest/" + id);
    note_settings_change(db, id);
}

bool was_contest_id_used(Database& db, const ContestId& id) {
    return last_change(db, topic::contest(id)) != Serial{};
}

}  // namespace gavel::store
