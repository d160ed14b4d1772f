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
    const auto time_in = [&](const char* field) {
        const auto count = parse_number<std::int64_t>(request.field(field)).value_or(0);
        return Time{std::chrono::milliseconds{std::max<std::int64_t>(count, 0)}};
    };
    service::save_draft(ctx.app, ctx.user(),
                        {.exam = request.filled("exam"),
                         .place = request.field("place"),
                         .page = request.field("page"),
                         .problem = request.filled("problem"),
                         .typed_at = time_in("at"),
                         .text = request.field("text")},
                        ctx.viewer.now, time_in("withheld_before"));
    return http::content(http::text_type, "");
}

}  // namespace

Routes draft_routes() {
    return {{"POST", "/drafts", post_draft, Access::user}};
}

}  // namespace gavel::web
