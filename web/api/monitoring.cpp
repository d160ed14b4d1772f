// What load balancers and Prometheus ask.
#include "judge/service/operations/health.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

// Anyone may ask, so the reason, which can name paths of the host, is left to the log and the admin's pages.
Response show_health(Context& ctx, const Request& /*request*/) {
    return service::why_not_ready(ctx.app) ? http::content(http::text_type, "not ready\n").with_status(503)
                                           : http::content(http::text_type, "ok\n");
}

Response show_metrics(Context& ctx, const Request& /*request*/) {
    return http::content("text/plain; version=0.0.4; charset=utf-8", service::metrics_text(ctx.app, ctx.viewer.now));
}

}  // namespace

Routes monitoring_routes() {
    return {{"GET", "/healthz", show_health, Access::anyone, Credentials::none},
            {"GET", "/metrics", show_metrics, Access::admin, Credentials::either}};
}

}  // namespace gavel::web
