#include "judge/store/comments.hpp"

namespace gavel::store {

void add_comment(Database& db, SubmissionId submission, const Comment& comment,
                 const std::optional<ContestId>& marking) {
    db.execute(
        "INSERT INTO comments (submission, file, line, writer, text, written_at, held, marking, unread_by) "
        "SELECT id, ?, ?, ?, ?, ?, ?, ?, user FROM submissions WHERE id = ?",
        comment.file, comment.line, comment.writer, comment.text, comment.written_at, comment.held, marking,
        submission);
}

std::optional<SubmissionId> commented_submission(Database& db, CommentId id) {
    return db.first(column<SubmissionId>, "SELECT submission FROM comments WHERE id = ?", id);
}

void delete_comment(Database& db, SubmissionId submission, CommentId id) {
    db.execute("DELETE FROM comments WHERE submission = ? AND id = ?", submission, id);
}

std::vector<Comment> comments_on(Database& db, SubmissionId submission) {
    const auto read = [](Rows& row) {
        Comment comment;
        row.read(comment.id, comment.file, comment.line, comment.writer, comment.text, comment.written_at,
                 comment.unread, comment.held);
        return comment;
    };
    return db.all(read,
                  "SELECT id, file, line, writer, text, written_at, unread_by IS NOT NULL, held FROM comments "
                  "WHERE submission = ? ORDER BY file, line, id",
                  submission);
}

void mark_comments_read(Database& db, SubmissionId submission) {
    db.execute("UPDATE comments SET unread_by = NULL WHERE submission = ? AND NOT held", submission);
}

std::optional<SubmissionId> first_with_unread_comments(Database& db, UserId user) {
    return db.first(column<SubmissionId>,
                    "SELECT submission FROM comments WHERE unread_by = ? AND NOT held ORDER BY id", user);
}

std::vector<SubmissionId> commented_submissions(Database& db, const ContestId& work, std::string_view user_name) {
    return db.all(column<SubmissionId>,
                  "SELECT s.id FROM users u CROSS JOIN submissions s ON s.user = u.id "
                  "CROSS JOIN contest_submissions c ON c.contest = ? AND c.submission = s.id "
                  "WHERE u.name = ? AND EXISTS (SELECT 1 FROM comments WHERE submission = s.id) ORDER BY s.id",
                  work, user_name);
}

std::vector<UsedComment> used_comments(Database& db, const ContestId& work, int count) {
    return db.all([](Rows& row) { return UsedComment{row.get<std::string>(), row.get<int>()}; },
                  "SELECT text, count(*) FROM contest_submissions CROSS JOIN comments USING (submission) "
                  "WHERE contest = ? GROUP BY text ORDER BY 2 DESC, max(comments.id) DESC LIMIT ?",
                  work, count);
}

int count_marking_comments(Database& db, const ContestId& homework) {
    return db.first(column<int>, "SELECT count(*) FROM comments WHERE marking = ?", homework).value_or(0);
}

void hold_marking_comments(Database& db, const ContestId& homework, bool held) {
    db.execute("UPDATE comments SET held = ? WHERE marking = ?", held, homework);
}

}  // namespace gavel::store
