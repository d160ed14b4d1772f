#include "judge/store/contests/clarifications.hpp"

#include "judge/store/contests/topics.hpp"

namespace gavel::store {
namespace {

// Whether the user ?1 or a team mate of hers asked the clarification c.
const std::string is_own_question =
    "(asker = ?1 OR EXISTS (SELECT 1 FROM contest_entrants own JOIN contest_entrants mate USING (contest, team) "
    "WHERE own.contest = c.contest AND own.user = ?1 AND mate.user = asker))";

void note_clarification(Database& db, const ContestId& id) {
    note_change(db, topic::clarifications(id));
    note_change(db, topic::contest(id));
}

}  // namespace

std::vector<contest::Clarification> clarifications_of(Database& db, const ContestId& id, bool all,
                                                      std::optional<UserId> asker) {
    const auto read = [](Rows& row) {
        contest::Clarification c;
        row.read(c.id, c.problem, c.asker, c.question, c.asked_at, c.answer, c.answered_at, c.is_public,
                 c.asker_display_name);
        return c;
    };
    return db.all(read,
                  "SELECT c.id, problem, coalesce(name, ''), question, asked_at, answer, answered_at, public, "
                  "coalesce(iif(?2 OR asker = ?1, display_name, name), '') "
                  "FROM clarifications c LEFT JOIN users ON users.id = asker AND (?2 OR " +
                      is_own_question +
                      ") "
                      "WHERE contest = ?3 AND (?2 OR public OR name IS NOT NULL) "
                      "ORDER BY coalesce(answered_at, asked_at) DESC, c.id DESC",
                  asker, all, id);
}

int count_unanswered(Database& db, const ContestId& id, UserId asker) {
    return db
        .first(column<int>,
               "SELECT count(*) FROM clarifications WHERE contest = ? AND asker = ? AND answered_at IS NULL", id, asker)
        .value();
}

contest::ClarificationId insert_clarification(Database& db, const ContestId& id,
                                              const contest::Clarification& clarification,
                                              std::optional<UserId> asker) {
    note_clarification(db, id);
    return db.insert<contest::ClarificationId>("INSERT INTO clarifications VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", id,
                                               clarification.problem, asker, clarification.question,
                                               clarification.asked_at, clarification.answer, clarification.answered_at,
                                               clarification.is_public);
}

bool set_answer(Database& db, const ContestId& id, contest::ClarificationId clarification, std::string_view answer,
                bool is_public, Time now) {
    note_clarification(db, id);
    return db.execute(
               "UPDATE clarifications SET answer = ?, answered_at = ?, public = ? OR asker IS NULL "
               "WHERE contest = ? AND id = ?",
               answer, now, is_public, id, clarification) > 0;
}

std::vector<std::pair<ContestId, int>> count_waiting(Database& db, Time since) {
    return db.all([](Rows& row) { return std::pair<ContestId, int>{row.get<ContestId>(), row.get<int>()}; },
                  "SELECT contest, count(*) FROM clarifications WHERE answered_at IS NULL AND asked_at >= ? "
                  "GROUP BY contest ORDER BY max(asked_at) DESC",
                  since);
}

std::vector<ContestId> with_undismissed_answers(Database& db, UserId user, Time since) {
    return db.all(column<ContestId>,
                  "SELECT DISTINCT contest FROM clarifications c INDEXED BY clarifications_by_answer "
                  "WHERE answered_at >= ?2 AND (public OR " +
                      is_own_question +
                      ") AND NOT EXISTS (SELECT 1 FROM dismissed_answers d "
                      "WHERE d.user = ?1 AND d.clarification = c.id AND d.answered_at = c.answered_at)",
                  user, since);
}

bool is_dismissed(Database& db, UserId user, contest::ClarificationId clarification, Time answered_at) {
    return db
        .query("SELECT 1 FROM dismissed_answers WHERE user = ? AND clarification = ? AND answered_at = ?", user,
               clarification, answered_at)
        .next();
}

void dismiss_answer(Database& db, UserId user, contest::ClarificationId clarification, Time answered_at) {
    db.execute(
        "REPLACE INTO dismissed_answers SELECT ?, id, answered_at FROM clarifications WHERE id = ? AND answered_at = ?",
        user, clarification, answered_at);
}

}  // namespace gavel::store
