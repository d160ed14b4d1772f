#include "judge/store/drafts.hpp"

namespace gavel::store {

Time creation_of(Database& db, const PageSubject& subject) {
    const auto time_from = [&](const std::string& query) {
        return db.first(column<Time>, query, subject.id).value_or(Time{});
    };
    switch (subject.kind) {
        case PageSubject::Kind::work:
            return time_from("SELECT created_at FROM contests WHERE id = ?");
        case PageSubject::Kind::problem:
            return time_from("SELECT made_at FROM revisions WHERE problem = ? ORDER BY number LIMIT 1");
        case PageSubject::Kind::school_class:
            return time_from("SELECT created_at FROM classes WHERE id = ? COLLATE NOCASE");
        case PageSubject::Kind::user:
            return time_from("SELECT created_at FROM users WHERE name = ?");
    }
    return {};
}

void set_draft_aside(Database& db, UserId user, const FormDraft& draft, Time typed_before) {
    db.execute(
        "UPDATE OR REPLACE drafts SET place = 'earlier ' || typed_at || ' ' || place "
        "WHERE user = ? AND place = ? AND exam IS ? AND typed_at < ?",
        user, draft.place, draft.exam, typed_before);
}

void save_draft(Database& db, UserId user, const FormDraft& draft, Time now) {
    // A time in the future was left by a wrong clock, and must not keep new drafts out.
    db.execute("DELETE FROM drafts WHERE user = ? AND place = ? AND exam IS ? AND (typed_at <= ? OR typed_at > ?)",
               user, draft.place, draft.exam, draft.typed_at, now);
    if (!draft.text.empty()) {
        db.execute(
            "INSERT OR IGNORE INTO drafts SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 "
            "WHERE ?5 IS NULL OR EXISTS (SELECT 1 FROM problems WHERE id = ?5)",
            user, draft.exam, draft.place, draft.page, draft.problem, draft.typed_at, Bytes{draft.text});
    }
}

void trim_drafts(Database& db, UserId user, Time oldest, int most_drafts, ByteSize most_bytes) {
    db.execute("DELETE FROM drafts WHERE user = ? AND problem IS NULL AND typed_at < ?", user, oldest);
    db.execute(
        "DELETE FROM drafts WHERE rowid IN (SELECT id FROM ("
        "SELECT id, count(*) OVER newer AS drafts, sum(size) OVER newer AS bytes "
        "FROM (SELECT rowid AS id, typed_at, length(text) AS size FROM drafts WHERE user = ?) "
        "WINDOW newer AS (ORDER BY typed_at DESC, id DESC)) WHERE drafts > ? OR bytes > ?)",
        user, most_drafts, most_bytes);
}

std::vector<FormDraft> drafts_on(Database& db, UserId user, std::string_view page,
                                 const std::optional<ProblemId>& problem) {
    const auto read = [](Rows& row) {
        FormDraft draft;
        row.read(draft.exam, draft.place, draft.page, draft.problem, draft.typed_at, draft.text);
        return draft;
    };
    return db.all(read,
                  "SELECT exam, place, page, problem, typed_at, text FROM drafts "
                  "WHERE user = ? AND page = ? AND problem IS ? ORDER BY typed_at",
                  user, page, problem);
}

}  // namespace gavel::store
