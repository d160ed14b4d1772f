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
                         request.field("file"), line, trimmed(request.text_area("text")));
    return to_comments(id);
}

Response delete_comment(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    service::remove_comment(ctx.app, service::commentable_submission(ctx.app, ctx.viewer, id),
                            id_param<store::CommentId>(request, "comment"));
    return to_comments(id);
}

}  // namespace

List comment_items(Context& ctx, const service::SubmissionView& view, const Source& source,
                   std::string_view anchor_start) {
    std::map<std::string, std::vector<std::string_view>> lines_by_file;
    List items;
    for (const store::Comment& comment : service::read_comments(ctx.app, ctx.viewer, view)) {
        auto& lines = lines_by_file[comment.file];
        if (lines.empty()) {
            lines = lines_of(source.file(comment.file));
        }
        items.push_back(Data{
            {"comment", number(comment.id)},
            {"file", comment.file},
            {"line", comment.line},
            {"anchor", fmt::format("{}{}", anchor_start, line_anchor(source, comment.file, comment.line))},
            {"code", lines.empty() ? "" : trimmed(lines.at(std::min<std::size_t>(comment.line, lines.size()) - 1))},
            {"writer", comment.writer},
            {"text", comment.text},
            {"unread", comment.unread},
            {"held", comment.held},
            {"written", time_data(comment.written_at, ctx.app.settings.time_zone)}});
    }
    return items;
}

boost::json::value comments_data(Context& ctx, const service::SubmissionView& view) {
    if (!view.rights.source || view.submission.language == outputs_language) {
        return nullptr;
    }
    const Source source = service::submitted_files(ctx.app, ctx.viewer, view.submission.id);
    const List items = comment_items(ctx, view, source);
    if (items.empty() && !view.rights.commenting) {
        return nullptr;
    }
    List files;
    std::size_t last_line = 0;
    for (const auto& [name, bytes] : source.files()) {
        last_line = std::max(last_line, lines_of(bytes).size());
        files.push_back(option_data(name, name, source.name));
    }
    return Data{{"items", items},
                {"code_page", ""},
                {"may_write", view.rights.commenting},
                {"last_line", last_line},
                {"several", files.size() > 1},
                {"files", files}};
}

Routes comment_routes() {
    return {{"POST", "/submissions/{id}/comments", post_comment, Access::staff},
            {"POST", "/submissions/{id}/comments/{comment}/delete", delete_comment, Access::staff}};
}

}  // namespace gavel::web
