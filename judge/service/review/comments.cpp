#include "judge/service/review/comments.hpp"

#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {

std::vector<store::Comment> read_comments(App& app, const Viewer& viewer, const SubmissionView& view) {
    const bool own = view.rights.source && viewer.is(view.submission.user);
    if (!own && !view.rights.commenting) {
        return {};
    }
    auto comments = store::comments_on(app.db(), view.submission.id);
    if (own) {
        std::erase_if(comments, [](const store::Comment& comment) { return comment.held; });
    }
    if (own && std::ranges::any_of(comments, &store::Comment::unread)) {
        store::mark_comments_read(app.db(), view.submission.id);
    }
    return comments;
}

std::optional<SubmissionId> newly_commented(App& app, const Viewer& viewer) {
    const auto id = viewer.user ? store::first_with_unread_comments(app.db(), viewer.user->id) : std::nullopt;
    const auto submission = id ? store::find_submission(app.db(), *id) : std::nullopt;
    // An exam closes the comments with the code.
    return submission && rights_to(app, viewer, *submission).source ? id : std::nullopt;
}

std::vector<SubmissionView> commented_work(App& app, const Viewer& viewer, const contest::Contest& work,
                                           std::string_view student) {
    std::vector<SubmissionView> views;
    for (const SubmissionId id : store::commented_submissions(app.db(), work.id, student)) {
        if (auto view = unless_refused([&] { return view_submission(app, viewer, id); }); view && view->rights.source) {
            views.push_back(std::move(*view));
        }
    }
    return views;
}

CommentableSubmission commentable_submission(App& app, const Viewer& viewer, SubmissionId id) {
    auto view = view_submission(app, viewer, id);
    if (!view.rights.commenting) {
        throw not_allowed();
    }
    return CommentableSubmission{std::move(view.submission)};
}

void add_comment(App& app, const Viewer& viewer, const CommentableSubmission& checked, const std::string& file,
                 int line, std::string_view text, const contest::Contest* marking) {
    const Source files = store::load_source(app.db(), checked.id);
    if (!file.empty() && file != files.name && !files.others.contains(file)) {
        throw bad_input("This submission has no file {0}.", file);
    }
    const std::string& source = files.file(file);
    const auto lines = std::ranges::count(source, '\n') + (source.ends_with('\n') ? 0 : 1);
    if (line < 1 || line > lines) {
        throw bad_input("Choose a line from 1 to {0}.", lines);
    }
    if (text.empty() || text.size() > longest_comment) {
        throw bad_input("A comment has from 1 to {0} bytes.", longest_comment);
    }
    store::add_comment(app.db(), checked.id,
                       {.file = file.empty() ? files.name : file,
                        .line = line,
                        .writer = viewer.user.value().display_name,
                        .text = std::string{text},
                        .written_at = viewer.now,
                        .held = marking != nullptr && !marking->marks_released},
                       marking != nullptr ? std::optional{marking->id} : std::nullopt);
}

void remove_comment(App& app, const CommentableSubmission& checked, store::CommentId comment) {
    store::delete_comment(app.db(), checked.id, comment);
}

}  // namespace gavel::service
