// Logging in through the school's provider, and connecting one's account to it.
#include "judge/service/accounts/sign_in.hpp"

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/pages/account.hpp"
#include "web/pages/login.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

void require_provider(const Context& ctx) {
    if (!ctx.app.settings.sign_in.is_on()) {
        throw_not_found();
    }
}

// The browser keeps its secret, so that a login in one tab does not void another's.
std::string address_at_provider(Context& ctx, const std::string& next, const std::optional<UserId>& connecting) {
    std::string secret = service::random_token();
    if (ctx.cookie("sign_in").size() == secret.size()) {
        secret = ctx.cookie("sign_in");
    }
    ctx.set_cookie("sign_in", secret, service::sign_in_life);
    return service::begin_sign_in(ctx.app, {secret, next, connecting}, ctx.client.address, ctx.viewer.now);
}

// A link leads here, since the policy's form-action stops a form's redirect to another site.
Response go_to_provider(Context& ctx, const Request& request) {
    require_provider(ctx);
    ctx.here = "/login";
    const auto again = [&](const std::string& error) { return login_form(ctx, request.query, error); };
    return act_on_form(ctx, again, [&] {
        return http::see_other(address_at_provider(ctx, page_after_login(request.query), std::nullopt));
    });
}

// This needs a form, so it answers with a page that goes on by itself.
Response connect_own_account(Context& ctx, const Request& request) {
    require_provider(ctx);
    const auto again = [&](const std::string& error) { return account_page(ctx, {.school_error = error}); };
    return act_on_form(ctx, again, [&] {
        service::check_own_password(ctx.app, ctx.viewer, request.field("password"));
        const std::string address = address_at_provider(ctx, "/account", ctx.user().id);
        ctx.here = "/account";
        return render_page(ctx, {.name = "account/to_provider", .title = ctx.tr("School account")},
                           {{"address", address}})
            .with_header("Refresh", "0; url=" + address);
    });
}

Response return_from_provider(Context& ctx, const Request& request) {
    require_provider(ctx);
    // This address holds the code, so no link of the page may.
    ctx.here = "/login";
    const http::Fields& query = request.query;
    const oidc::Callback callback{query.get("state"), query.get("code"), query.get("error"), query.get("iss")};
    service::SignInWish wish;
    const auto again = [&](const std::string& error) {
        return wish.connecting && ctx.viewer.is(*wish.connecting) ? account_page(ctx, {.school_error = error})
                                                                  : login_form(ctx, {{"next", wish.next}}, error);
    };
    return act_on_form(ctx, again, [&] {
        const auto pending = service::take_sign_in(ctx.app, callback.state, ctx.cookie("sign_in"), ctx.viewer.now);
        wish = pending.wish;
        const User user = service::finish_sign_in(ctx.app, ctx.viewer, pending, callback);
        if (wish.connecting) {
            ctx.flash(ctx.tr("Your school account is connected."));
        } else {
            ctx.log_in(user);
        }
        return http::see_other(wish.next);
    });
}

// A form whose session had ended waits in its own tab while she logs in from another. That login voids the page's CSRF
// token, which is not needed here: this only offers the form again, as the router does for an expired token.
Response resume_kept_form(Context& ctx, const Request& request) {
    require_provider(ctx);
    const auto kept = KeptForm::carried_by(request);
    if (!kept || http::is_cross_origin(request, ctx.client)) {
        throw_not_found();
    }
    ctx.use_session();
    ctx.identify();
    if (ctx.is_anothers_form()) {
        return http::see_other("/");
    }
    if (!ctx.viewer.user) {
        return resend_page(ctx, *kept, NextStep::log_in, ctx.tr("You are not logged in yet.")).with_status(401);
    }
    return resend_page(ctx, *kept, NextStep::confirm, ctx.tr("You are logged in again."));
}

}  // namespace

Routes sign_in_routes() {
    constexpr auto session = Credentials::session;
    return {{"GET", service::sign_in_path, go_to_provider, Access::anyone, session, Lane::sign_in},
            {"GET", service::sign_in_callback_path, return_from_provider, Access::anyone, session, Lane::sign_in},
            {"POST", "/login/school/resume", resume_kept_form, Access::anyone, Credentials::none},
            {"POST", "/account/school", connect_own_account, Access::user, session, Lane::sign_in}};
}

}  // namespace gavel::web
