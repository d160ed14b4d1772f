// Comments on a student's code. Its author and their teachers see them, even where the source is open to others.
#pragma once

#include "judge/service/submissions/submissions.hpp"
#include "judge/store/comments.hpp"

namespace gavel::service {

inline constexpr std::size_t longest_comment = 4000;  // In bytes.

// Once the author has been shown them, they count as read.
[[nodiscard]] std::vector<store::Comment> read_comments(App& app, const Viewer& viewer, const SubmissionView& view);
[[nodiscard]] std::optional<SubmissionId> newly_commented(App& app, const Viewer& viewer);

// One on which the viewer may comment.
class CommentableSubmission : public Submission {
    explicit CommentableSubmission(Submission checked) : Submission{std::move(checked)} {}
    friend CommentableSubmission commentable_submission(App& app, const Viewer& viewer, SubmissionId id);
};

[[nodiscard]] CommentableSubmission commentable_submission(App& app, const Viewer& viewer, SubmissionId id);

// An empty `file` is the main one.
void add_comment(App& app, const Viewer& viewer, const CommentableSubmission& checked, const std::string& file,
                 int line, std::string_view text);
void remove_comment(App& app, const CommentableSubmission& checked, store::CommentId comment);

}  // namespace gavel::service
