// Reading students' code: comments, the changes between attempts, and programs that are alike.
#pragma once

#include "judge/service/submissions/submissions.hpp"
#include "web/core/route.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// For the partial review/comments; null when there is nothing to show and nothing to write.
[[nodiscard]] boost::json::value comments_data(Context& ctx, const service::SubmissionView& view);
// Each for the partial review/comment. `source` is the submission's, and `anchor_start` is as for source_data().
[[nodiscard]] List comment_items(Context& ctx, const service::SubmissionView& view, const Source& source,
                                 std::string_view anchor_start = "");

// The author's attempt at the same problem before this one, if the viewer may read both.
[[nodiscard]] std::optional<SubmissionId> previous_attempt(Context& ctx, const service::SubmissionView& view);

[[nodiscard]] Routes comment_routes();
[[nodiscard]] Routes change_routes();
[[nodiscard]] Routes similarity_routes();

}  // namespace gavel::web
