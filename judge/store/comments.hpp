// Teachers' comments on lines of submissions.
#pragma once

#include <string>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

enum class CommentId : std::int64_t {};

struct Comment {
    CommentId id{};
    std::string file;  // Empty for a program in one file.
    int line = 0;
    std::string writer;  // Their display name at the time.
    std::string text;
    Time written_at;
    bool unread = true;
    bool held = false;  // From the student, until the marks are released.
};

struct UsedComment {
    std::string text;
    int uses = 0;
};

// `marking` is the homework on whose marking page it was written.
void add_comment(Database& db, SubmissionId submission, const Comment& comment,
                 const std::optional<ContestId>& marking);
[[nodiscard]] std::optional<SubmissionId> commented_submission(Database& db, CommentId id);
void delete_comment(Database& db, SubmissionId submission, CommentId id);
// By file and line.
[[nodiscard]] std::vector<Comment> comments_on(Database& db, SubmissionId submission);
// This and the next pass over held comments.
void mark_comments_read(Database& db, SubmissionId submission);
// The user's oldest submission with comments that they have not seen.
[[nodiscard]] std::optional<SubmissionId> first_with_unread_comments(Database& db, UserId user);

// One user's submissions to the work that have any, the earliest first.
[[nodiscard]] std::vector<SubmissionId> commented_submissions(Database& db, const ContestId& work,
                                                              std::string_view user_name);
// On any submission to the work: the most used first, and then the latest.
[[nodiscard]] std::vector<UsedComment> used_comments(Database& db, const ContestId& work, int count);
[[nodiscard]] int count_marking_comments(Database& db, const ContestId& homework);
void hold_marking_comments(Database& db, const ContestId& homework, bool held);

}  // namespace gavel::store
