// Where remote workers fetch the sources, tasks and tests that their jobs name by hash.
#include "judge/service/judging/tickets.hpp"
#include "web/core/downloads.hpp"
#include "web/core/errors.hpp"
#include "web/http/syntax.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

Response send_worker_content(Context& ctx, const Request& request) {
    std::string_view ticket = request.headers.get("authorization");
    take_until(ticket, " ");
    const Hash hash{request.param("hash")};
    try {
        auto opened = service::open_with_ticket(ctx.app, ticket, hash);
        return opened ? http::content(http::binary_type, std::move(*opened))
                      : stored_content(ctx.app, hash, http::binary_type);
    } catch (const Refused& error) {
        return refused(http::content(http::text_type, error.refusal.english() + "\n"), error.refusal);
    }
}

}  // namespace

Routes worker_routes() {
    static const std::string pattern = std::string{service::worker_content_path} + "{hash}";
    return {{"GET", pattern, send_worker_content, Access::anyone, Credentials::none}};
}

}  // namespace gavel::web
