#include "judge/store/submissions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/contest/best_outputs.hpp"
#include "judge/model/json.hpp"
#include "judge/store/changes.hpp"
#include "judge/store/contests/links.hpp"

namespace gavel::store {
namespace {

// CROSS JOIN keeps submissions as the outer loop, so that a page is read newest first from one of its indexes.
const std::string select_columns =
    "SELECT s.id, s.user, users.name, users.display_name, s.problem, s.contest, s.language, s.submitted_at, s.verdict, "
    "s.score, j.time, j.memory, s.ignored, s.overridden, s.reason, s.ignore_reason, "
    "s.verdict IS NULL AND EXISTS "
    "(SELECT 1 FROM judgings WHERE submission = s.id AND rejudge IS NULL "
    "AND (started_at IS NOT NULL OR slot_time > 0)) FROM ";
const std::string joined_submissions =
    "submissions s CROSS JOIN users ON users.id = s.user LEFT JOIN judgings j ON j.id = s.judging ";
const std::string select_submission = select_columns + joined_submissions;

// Each submission's result, once for its author and once for each team mate who shares it.
const std::string credited_results =
    "(SELECT id, user, problem, verdict, ignored FROM submissions UNION ALL "
    "SELECT id, mate, problem, verdict, ignored FROM shared_submissions CROSS JOIN submissions ON id = submission)";

bool outputs_solve(Database& db, UserId user, const ProblemId& problem,
                   const std::function<bool(SubmissionId)>& counts) {
    const auto read = [](Rows& row) {
        const auto id = row.get<SubmissionId>();
        return std::pair{id, decode<std::vector<GroupScore>>(row.get<std::string>())};
    };
    contest::BestOutputs best;
    for (const auto& [id, groups] :
         db.all(read,
                "SELECT s.id, j.groups FROM submissions s JOIN judgings j ON j.id = s.judging WHERE s.id IN "
                "(SELECT id FROM " +
                    credited_results +
                    " WHERE user = ? AND problem = ? AND ignored = 0) AND +s.language = ? AND +s.verdict != ? "
                    "AND NOT s.overridden AND j.groups != '[]' ORDER BY s.id",
                user, problem, outputs_language, Verdict::judge_error)) {
        if (counts(id)) {
            best.add(groups);
        }
    }
    return best.solves_task();
}

Submission read_submission(Rows& row) {
    Submission s;
    row.read(s.id, s.user, s.user_name, s.user_display_name, s.problem, s.contest, s.language, s.submitted_at,
             s.verdict, s.score, s.time, s.memory, s.ignored, s.overridden, s.reason);
    if (const auto ignore_reason = row.get<std::string>(); !ignore_reason.empty() && ignore_reason != s.reason) {
        s.reason += (s.reason.empty() ? "" : " / ") + ignore_reason;
    }
    const bool started = row.get<bool>();
    s.status = s.verdict ? Status::done : started ? Status::judging : Status::queued;
    return s;
}

void take_verdict_from_judging(Database& db, SubmissionId id) {
    db.execute(
        "UPDATE submissions SET verdict = (SELECT verdict FROM judgings WHERE id = judging), "
        "score = coalesce((SELECT score FROM judgings WHERE id = judging), 0) WHERE id = ? AND NOT overridden",
        id);
    note_submission_change(db, id);
}

}  // namespace

SubmissionId insert_submission(Database& db, const Submission& submission, const Source& source,
                               const std::optional<std::string>& once) {
    const auto id = db.insert<SubmissionId>(
        "INSERT INTO submissions (user, problem, contest, language, submitted_at, once) VALUES (?, ?, ?, ?, ?, ?)",
        submission.user, submission.problem, submission.contest, submission.language, submission.submitted_at, once);
    db.execute("INSERT INTO sources VALUES (?, ?)", id, Bytes{source.bytes});
    if (!source.name.empty()) {
        db.execute("INSERT INTO source_files VALUES (?, ?, NULL)", id, source.name);
    }
    for (const auto& [name, bytes] : source.others) {
        db.execute("INSERT INTO source_files VALUES (?, ?, ?)", id, name, Bytes{bytes});
    }
    note_submission_change(db, id);
    return id;
}

std::optional<SubmissionId> find_by_once(Database& db, std::string_view once) {
    return db.first(column<SubmissionId>, "SELECT id FROM submissions WHERE once = ?", once);
}

std::optional<Submission> find_submission(Database& db, SubmissionId id) {
    return db.first(read_submission, select_submission + "WHERE s.id = ?", id);
}

std::vector<Submission> find_submissions(Database& db, const SubmissionFilter& filter, int count,
                                         const std::optional<SubmissionScope>& scope) {
    // A user or a contest has few submissions and picks the index; a unary plus keeps the other conditions from doing
    // so. Without either, each choice of conditions has an index of its own, so a rare one scans no history.
    const bool only_own = scope && scope->works.empty() && scope->classes.empty();
    const bool by_contest = filter.contest && !filter.user_name && !only_own;
    const std::string key = by_contest ? "c.submission" : "s.id";
    std::string sql = by_contest ? select_columns + "contest_submissions c CROSS JOIN " + joined_submissions +
                                       "WHERE c.contest = ?2 AND s.id = c.submission AND "
                                 : select_submission + "WHERE ";
    sql += key +
           " < ?6 AND (?11 IS NULL OR +s.user IN (SELECT user FROM contest_entrants JOIN teams ON number = team "
           "WHERE contest = ?2 AND teams.id = ?11)) AND (?8 IS NULL OR +s.user = ?8 "
           "OR EXISTS (SELECT 1 FROM shared_submissions WHERE submission = s.id AND mate = ?8) "
           "OR EXISTS (SELECT 1 FROM contest_submissions WHERE submission = s.id "
           "AND +contest IN (SELECT value FROM json_each(?9))) "
           "OR +s.user IN (SELECT user FROM class_members WHERE class IN (SELECT value FROM json_each(?10))) "
           "OR EXISTS (SELECT 1 FROM former_setters f WHERE submission = s.id "
           "AND f.classes ->> 0 IN (SELECT value FROM json_each(?10))))";
    if (only_own) {
        sql += scope->has_team_mates ? " AND s.id IN (SELECT id FROM " + credited_results + " WHERE user = ?8)"
                                     : " AND s.user = ?8";
    }
    const SubmissionScope within = scope.value_or(SubmissionScope{});
    bool indexed = by_contest || only_own;
    const auto narrow = [&](bool wanted, std::string_view condition) {
        if (wanted) {
            sql.append(indexed ? " AND +" : " AND ").append(condition);
            indexed = indexed || filter.user_name.has_value();
        }
    };
    if (filter.user_name) {
        const std::string named =
            "(SELECT id FROM users WHERE iif(EXISTS (SELECT 1 FROM users WHERE name = ?1), name = ?1, "
            "display_name = ?1 COLLATE NOCASE))";
        // One user's come in order from the index. IN would read and sort them all.
        const bool shared_name = db.first(column<int>, "SELECT count(*) FROM " + named, *filter.user_name) > 1;
        narrow(true, (shared_name ? "s.user IN " : "s.user = ") + named);
    }
    narrow(filter.contest && !by_contest,
           "EXISTS (SELECT 1 FROM contest_submissions WHERE contest = ?2 AND submission = s.id)");
    narrow(filter.problem.has_value(), "s.problem = ?3");
    narrow(filter.verdict.has_value(), "s.verdict = ?4");
    const auto newest = [&](std::string_view condition) {
        return db.all(read_submission,
                      fmt::format("{} AND {}{} ORDER BY {} DESC LIMIT ?7", sql, indexed ? "+" : "", condition, key),
                      filter.user_name, filter.contest, filter.problem, filter.verdict, filter.language,
                      filter.before.value_or(SubmissionId{INT64_MAX}), count,
                      scope ? std::optional{within.author} : std::nullopt, encode(within.works), encode(within.classes),
                      filter.team);
    };
    if (!filter.language) {
        return newest("1");
    }
    // Each half reads an index in order, which an OR of the two would not.
    std::vector<Submission> found;
    std::ranges::merge(newest("s.language = ?5"), newest("s.compiled_as = ?5"), std::back_inserter(found),
                       std::greater{}, &Submission::id, &Submission::id);
    found.resize(std::min(found.size(), static_cast<std::size_t>(count)));
    return found;
}

Source load_source(Database& db, SubmissionId id) {
    const auto read = [](Rows& row) { return Source{row.get<std::string>(), row.get<std::string>()}; };
    Source source =
        db.first(read, "SELECT language, bytes FROM submissions JOIN sources ON submission = id WHERE id = ?", id)
            .value();
    for (Rows row = db.query("SELECT name, bytes IS NULL, bytes FROM source_files WHERE submission = ?", id);
         row.next();) {
        auto name = row.get<std::string>();
        if (row.get<bool>()) {
            source.name = std::move(name);
        } else {
            source.others[name] = row.get<std::string>();
        }
    }
    return source;
}

std::optional<JudgingId> current_judging(Database& db, SubmissionId id) {
    return db.first(column<JudgingId>, "SELECT judging FROM submissions WHERE id = ? AND judging IS NOT NULL", id);
}

std::optional<Result> result_of(Database& db, SubmissionId id) {
    return db.first([](Rows& row) { return decode<Result>(row.get<std::string>()); },
                    "SELECT result FROM submissions s JOIN judgings j ON j.id = s.judging WHERE s.id = ?", id);
}

std::vector<GroupScore> group_scores_of(Database& db, SubmissionId id) {
    const auto groups = db.first(
        column<std::string>,
        "SELECT coalesce(groups, '[]') FROM submissions s JOIN judgings j ON j.id = s.judging WHERE s.id = ?", id);
    return decode<std::vector<GroupScore>>(groups.value_or("[]"));
}

std::vector<Judging> judgings_of(Database& db, SubmissionId id) {
    const auto read = [](Rows& row) {
        Judging judging;
        row.read(judging.id, judging.rejudge, judging.finished_at, judging.current, judging.revision);
        judging.result = decode<Result>(row.get<std::string>());
        return judging;
    };
    return db.all(read,
                  "SELECT j.id, j.rejudge, j.finished_at, j.id = s.judging, j.revision, j.result "
                  "FROM submissions s JOIN judgings j ON j.submission = s.id LEFT JOIN rejudges r ON r.id = j.rejudge "
                  "WHERE s.id = ? AND j.finished_at IS NOT NULL AND (r.id IS NULL OR r.state = ?) ORDER BY j.id",
                  id, RejudgeState::applied);
}

std::string last_language(Database& db, UserId user) {
    return db
        .first(column<std::string>,
               "SELECT language FROM submissions WHERE user = ? AND +language != ? ORDER BY id DESC", user,
               outputs_language)
        .value_or("");
}

std::set<ProblemId> tried_problems(Database& db, UserId user) {
    const auto ids =
        db.all(column<ProblemId>, "SELECT DISTINCT problem FROM " + credited_results + " WHERE user = ?", user);
    return {ids.begin(), ids.end()};
}

bool has_solved(Database& db, UserId user, const ProblemId& problem, const std::function<bool(SubmissionId)>& counts) {
    const auto read = [](Rows& row) { return std::pair<SubmissionId, bool>{row.get<SubmissionId>(), row.get<bool>()}; };
    bool has_partial_outputs = false;
    for (const auto& [id, accepted] :
         db.all(read,
                "SELECT id, verdict IS ?3 FROM " + credited_results +
                    " r WHERE user = ?1 AND problem = ?2 AND ignored = 0 "
                    "AND (verdict = ?3 OR (SELECT language FROM submissions WHERE id = r.id) = ?4)",
                user, problem, Verdict::accepted, outputs_language)) {
        if (accepted && counts(id)) {
            return true;
        }
        has_partial_outputs = has_partial_outputs || !accepted;
    }
    return has_partial_outputs && outputs_solve(db, user, problem, counts);
}

std::map<ProblemId, int> count_solvers(Database& db, const std::optional<std::vector<ClassId>>& classes) {
    std::map<ProblemId, int> solvers;
    auto rows = db.query(
        "SELECT problem, user, max(verdict IS ?1) FROM " + credited_results +
            " WHERE (+verdict = ?1 OR +id IN (SELECT id FROM submissions WHERE language = ?4)) "
            "AND ignored = 0 AND user IN (SELECT id FROM users WHERE ?2 IS NULL AND NOT admin UNION "
            "SELECT user FROM class_members WHERE role = ?3 AND class IN (SELECT value FROM json_each(?2))) "
            "GROUP BY user, problem",
        Verdict::accepted, classes ? std::optional{encode(*classes)} : std::nullopt, Role::student, outputs_language);
    while (rows.next()) {
        const auto problem = rows.get<ProblemId>();
        const auto user = rows.get<UserId>();
        if (rows.get<bool>() || outputs_solve(db, user, problem, [](SubmissionId) { return true; })) {
            ++solvers[problem];
        }
    }
    return solvers;
}

int count_accepted(Database& db, const ProblemId& problem) {
    return db
        .first(column<int>, "SELECT count(*) FROM submissions WHERE problem = ? AND verdict = ?", problem,
               Verdict::accepted)
        .value();
}

void adopt_judging(Database& db, JudgingId judging) {
    const auto id = db.first(column<SubmissionId>, "SELECT submission FROM judgings WHERE id = ?", judging).value();
    db.execute("UPDATE submissions SET judging = max(coalesce(judging, 0), ?) WHERE id = ?", judging, id);
    db.execute(
        "UPDATE submissions SET compiled_as = nullif((SELECT result ->> 'language' FROM judgings WHERE id = judging), "
        "language) WHERE id = ?",
        id);
    take_verdict_from_judging(db, id);
}

void set_ignored(Database& db, SubmissionId id, bool ignored, std::string_view reason) {
    db.execute("UPDATE submissions SET ignored = ?, ignore_reason = ? WHERE id = ?", ignored, reason, id);
    note_submission_change(db, id);
}

void set_override(Database& db, SubmissionId id, Verdict verdict, double score, std::string_view reason) {
    db.execute("UPDATE submissions SET overridden = 1, verdict = ?, score = ?, reason = ? WHERE id = ?", verdict, score,
               reason, id);
    note_submission_change(db, id);
}

void clear_override(Database& db, SubmissionId id) {
    db.execute("UPDATE submissions SET overridden = 0, reason = '' WHERE id = ?", id);
    take_verdict_from_judging(db, id);
}

void note_submission_change(Database& db, SubmissionId id) {
    note_change(db, topic::submission(id));
    for (const auto& contest : contests_of(db, id)) {
        note_change(db, topic::contest(contest));
    }
}

}  // namespace gavel::store
