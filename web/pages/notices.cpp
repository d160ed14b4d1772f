// The server's end of notices.js.
#include "web/core/notices.hpp"

#include <chrono>
#include <cstdint>
#include <utility>

#include "judge/service/classes/homework.hpp"
#include "judge/service/contests/notices.hpp"
#include "web/contests/frame.hpp"
#include "web/core/page.hpp"
#include "web/http/syntax.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

// HTML by the id of its element. A contest's pages have a stream for their own news.
Response show_notices(Context& ctx, const Request& request) {
    ctx.framing_work = request.query.get("work");
    Data regions{{"notices", notices_html(ctx)}};
    if (const auto homework =
            unless_refused([&] { return service::find_homework(ctx.app, ctx.viewer, ctx.framing_work); })) {
        regions["contest-news"] = render_fragment(ctx, "contests/news", {{"news", news_data(ctx, *homework)}});
    }
    return json_response(std::move(regions));
}

Response dismiss_notice(Context& ctx, const Request& request) {
    const auto field = [&](std::string_view name) {
        return parse_number<std::int64_t>(request.field(name)).value_or(0);
    };
    service::dismiss_answer(ctx.app, ctx.user(), contest::ClarificationId{field("id")},
                            Time{std::chrono::milliseconds{field("answered_at")}});
    return http::content(http::text_type, "");
}

}  // namespace

Routes notice_routes() {
    return {{"GET", "/notices/news", show_notices, Access::anyone},
            {"POST", "/notices/dismiss", dismiss_notice, Access::user}};
}

}  // namespace gavel::web
