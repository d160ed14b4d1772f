#include "web/core/school_login.hpp"

#include "judge/service/accounts/sign_in.hpp"
#include "web/http/syntax.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

boost::json::value school_login_data(const Context& ctx, const std::string& next) {
    const config::SignIn& settings = ctx.app.settings.sign_in;
    if (!settings.is_on()) {
        return nullptr;
    }
    // The site may have other names, but the provider comes back to this one, which must therefore set the cookie.
    const std::string start = settings.site_url + std::string{service::sign_in_path};
    return Data{{"address", http::with_query(start, {{"next", next == "/" ? "" : next}})},
                {"label", settings.label.empty() ? ctx.tr("Log in with your school account")
                                                 : ctx.tr("Log in with {0}", settings.label)}};
}

}  // namespace gavel::web
