#include "judge/service/review/comments.hpp"

#include "support/strings.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/pages/source_files.hpp"
#include "web/review/review.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

Response to_comments(SubmissionId id) {
    return http::see_other(fmt::format("/submissions/{}#comments", number(id)));
}

Response post_comment(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    const int line = parse_number<int>(request.field("line")).value_or(0);
    service::add_comment(ctx.app, ctx.viewer, service::commentable_submission(ctx.app, ctx.viewer, id),
                         request.field("file"), line, trimmed(request.field("text")));
    return to_comments(id);
}

Response delete_comment(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    service::remove_comment(ctx.app, service::commentable_submission(ctx.app, ctx.viewer, id),
                            id_param<store::CommentId>(request, "comment"));
    return to_comments(id);
}

}  // namespace

boost::json::value comments_data(Context& ctx, const service::SubmissionView& view) {
    const auto comments = service::read_comments(ctx.app, ctx.viewer, view);
    const bool may_write = view.rights.commenting && view.submission.language != outputs_language;
    if (comments.empty() && !may_write) {
        return nullptr;
    }
    const Source source = service::submitted_files(ctx.app, ctx.viewer, view.submission.id);
    std::map<std::string, std::vector<std::string_view>> lines_by_file;
    List files;
    std::size_t last_line = 0;
    for (const auto& [name, bytes] : source.files()) {
        last_line = std::max(last_line, (lines_by_file[name] = lines_of(source.file(name))).size());
        files.push_back(option_data(name, name, source.name));
    }
    List items;
    for (const store::Comment& comment : comments) {
        const auto& lines = lines_by_file.at(comment.file);
        items.push_back(Data{
            {"comment", number(comment.id)},
            {"file", comment.file},
            {"line", comment.line},
            {"anchor", line_anchor(source, comment.file, comment.line)},
            {"code", lines.empty() ? "" : trimmed(lines.at(std::min<std::size_t>(comment.line, lines.size()) - 1))},
            {"writer", comment.writer},
            {"text", comment.text},
            {"unread", comment.unread},
            {"written", time_data(comment.written_at, ctx.app.settings.time_zone)}});
    }
    return Data{{"items", items},
                {"may_write", may_write},
                {"last_line", last_line},
                {"several", files.size() > 1},
                {"files", files}};
}

Routes comment_routes() {
    return {{"POST", "/submissions/{id}/comments", post_comment, Access::staff},
            {"POST", "/submissions/{id}/comments/{comment}/delete", delete_comment, Access::staff}};
}

}  // namespace gavel::web
