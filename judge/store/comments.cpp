#include "judge/store/comments.hpp"

namespace gavel::store {

void add_comment(Database& db, SubmissionId submission, const Comment& comment) {
    db.execute(
        "INSERT INTO comments (submission, file, line, writer, text, written_at, unread_by) "
        "SELECT id, ?, ?, ?, ?, ?, user FROM submissions WHERE id = ?",
        comment.file, comment.line, comment.writer, comment.text, comment.written_at, submission);
}

void delete_comment(Database& db, SubmissionId submission, CommentId id) {
    db.execute("DELETE FROM comments WHERE submission = ? AND id = ?", submission, id);
}

std::vector<Comment> comments_on(Database& db, SubmissionId submission) {
    const auto read = [](Rows& row) {
        Comment comment;
        row.read(comment.id, comment.file, comment.line, comment.writer, comment.text, comment.written_at,
                 comment.unread);
        return comment;
    };
    return db.all(read,
                  "SELECT id, file, line, writer, text, written_at, unread_by IS NOT NULL FROM comments "
                  "WHERE submission = ? ORDER BY file, line, id",
                  submission);
}

void mark_comments_read(Database& db, SubmissionId submission) {
    db.execute("UPDATE comments SET unread_by = NULL WHERE submission = ?", submission);
}

std::optional<SubmissionId> first_with_unread_comments(Database& db, UserId user) {
    return db.first(column<SubmissionId>, "SELECT submission FROM comments WHERE unread_by = ? ORDER BY id", user);
}

}  // namespace gavel::store
