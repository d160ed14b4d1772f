#include "judge/store/contests/clarifications.hpp"

#include "judge/store/contests/topics.hpp"

namespace gavel::store {
namespace {

void note_clarification(Database& db, const ContestId& id) {
    note_change(db, topic::clarifications(id));
    note_change(db, topic::contest(id));
}

}  // namespace

std::vector<contest::Clarification> clarifications_of(Database& db, const ContestId& id, bool all,
                                                      std::optional<UserId> asker) {
    const auto read = [](Rows& row) {
        contest::Clarification c;
        row.read(c.id, c.problem, c.asker, c.question, c.asked_at, c.answer, c.answered_at, c.is_public);
        return c;
    };
    return db.all(read,
                  "SELECT c.id, problem, iif(?2 OR asker = ?3, coalesce(name, ''), ''), question, asked_at, answer, "
                  "answered_at, public FROM clarifications c LEFT JOIN users ON users.id = asker "
                  "WHERE contest = ?1 AND (?2 OR public OR asker = ?3) "
                  "ORDER BY coalesce(answered_at, asked_at) DESC, c.id DESC",
                  id, all, asker);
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

}  // namespace gavel::store
