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
};

void add_comment(Database& db, SubmissionId submission, const Comment& comment);
void delete_comment(Database& db, SubmissionId submission, CommentId id);
// By file and line.
[[nodiscard]] std::vector<Comment> comments_on(Database& db, SubmissionId submission);
void mark_comments_read(Database& db, SubmissionId submission);
// The user's oldest submission with comments that they have not seen.
[[nodiscard]] std::optional<SubmissionId> first_with_unread_comments(Database& db, UserId user);

}  // namespace gavel::store
