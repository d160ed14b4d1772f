// Takes the drafts that draft_store.js sends. The layout hands them back with each page.
#include "judge/service/accounts/drafts.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "web/http/syntax.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

Response post_draft(Context& ctx, const Request& request) {
    const auto typed_at = std::max<std::int64_t>(parse_number<std::int64_t>(request.field("at")).value_or(0), 0);
    service::save_draft(ctx.app, ctx.user(),
                        {.exam = request.filled("exam"),
                         .place = request.field("place"),
                         .page = request.field("page"),
                         .problem = request.filled("problem"),
                         .typed_at = Time{std::chrono::milliseconds{typed_at}},
                         .text = request.field("text")},
                        ctx.viewer.now);
    return http::content(http::text_type, "");
}

}  // namespace

Routes draft_routes() {
    return {{"POST", "/drafts", post_draft, Access::user}};
}

}  // namespace gavel::web
