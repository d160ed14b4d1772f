// Comments on a student's code. Its author and their teachers see them, even where the source is open to others.
#pragma once

#include "judge/service/submissions/submissions.hpp"
#include "judge/store/comments.hpp"

namespace gavel::service {

inline constexpr std::size_t longest_comment = 4000;  // In bytes.

// Once the author has been shown them, they count as read. Those that are held back with marks are for the staff alone.
[[nodiscard]] std::vector<store::Comment> read_comments(App& app, const Viewer& viewer, const SubmissionView& view);
[[nodiscard]] std::optional<SubmissionId> newly_commented(App& app, const Viewer& viewer);
// One student's submissions to the work that have comments, as far as the viewer may read their code.
[[nodiscard]] std::vector<SubmissionView> commented_work(App& app, const Viewer& viewer, const contest::Contest& work,
                                                         std::string_view student);

// One on which the viewer may comment.
class CommentableSubmission : public Submission {
    explicit CommentableSubmission(Submission checked) : Submission{std::move(checked)} {}
    friend CommentableSubmission commentable_submission(App& app, const Viewer& viewer, SubmissionId id);
};

[[nodiscard]] CommentableSubmission commentable_submission(App& app, const Viewer& viewer, SubmissionId id);

// An empty `file` is the main one. A comment that is written while `marking` a homework waits for its marks.
void add_comment(App& app, const Viewer& viewer, const CommentableSubmission& checked, const std::string& file,
                 int line, std::string_view text, const contest::Contest* marking = nullptr);
void remove_comment(App& app, const CommentableSubmission& checked, store::CommentId comment);

}  // namespace gavel::service
