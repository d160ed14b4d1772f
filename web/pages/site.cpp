// Static files, and the choice of language and theme.
#include "web/core/errors.hpp"
#include "web/routes.hpp"
#include "web/view/assets.hpp"

namespace gavel::web {
namespace {

Response static_file(Context& /*ctx*/, const Request& request) {
    const auto& name = request.param("name");
    const auto bytes = find_asset(name);
    if (!bytes) {
        throw_not_found();
    }
    // A page that was loaded before an upgrade asks under the old version, and must not pin the new file to it.
    const bool current = request.param("version") == assets_version();
    return http::content(http::media_type_of(name), std::string{*bytes})
        .with_header("Cache-Control", current ? "public, max-age=31536000, immutable" : "no-cache");
}

// Browsers ask for this when they show something that is not a page, such as a PDF.
Response favicon(Context& /*ctx*/, const Request& /*request*/) {
    return http::see_other(assets_root() + "/logo.svg");
}

Response set_preferences(Context& ctx, const Request& request) {
    if (const auto locale = locale_from(request.query.get("language"))) {
        ctx.set_cookie("language", std::string{tag_of(*locale)}, preference_life);
    }
    if (const auto& theme = request.query.get("theme"); theme == "light" || theme == "dark" || theme == "auto") {
        ctx.set_cookie("theme", theme, preference_life);
    }
    return http::see_other(local_address(request.query.get("next")));
}

}  // namespace

Routes site_routes() {
    return {{"GET", "/static/{version}/{name...}", static_file, Access::anyone, Credentials::none},
            {"GET", "/favicon.ico", favicon, Access::anyone, Credentials::none},
            {"GET", "/preferences", set_preferences, Access::anyone, Credentials::none}};
}

}  // namespace gavel::web
