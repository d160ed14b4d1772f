#include "web/pages/account.hpp"

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/school_accounts.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/routes.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

Response show_account(Context& ctx, const Request& /*request*/) {
    return account_page(ctx, {});
}

Response change_password(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return account_page(ctx, {.password_error = error}); };
    return act_on_form(ctx, again, [&] {
        service::change_own_password(ctx.app, ctx.viewer, request.field("old_password"), request.field("new_password"));
        ctx.log_in(User{ctx.user()});
        ctx.flash(ctx.tr("Your password is changed. Your other sessions and your API tokens have ended."));
        return http::see_other("/account");
    });
}

Response add_token(Context& ctx, const Request& request) {
    const auto& label = request.field("label");
    const auto again = [&](const std::string& error) {
        return account_page(ctx, {.token_error = error, .token_label = label});
    };
    return act_on_form(ctx, again, [&] {
        const auto token = service::create_token(ctx.app, ctx.user().id, trimmed(label), ctx.viewer.now);
        return account_page(ctx, {.new_token = token});
    });
}

Response remove_token(Context& ctx, const Request& request) {
    service::revoke_token(ctx.app, ctx.user().id, id_param<TokenId>(request, "id"));
    ctx.flash(ctx.tr("The token is revoked."));
    return http::see_other("/account");
}

}  // namespace

Response account_page(Context& ctx, const AccountOutcome& outcome) {
    List tokens;
    for (const auto& token : service::list_tokens(ctx.app, ctx.user().id)) {
        tokens.push_back(Data{{"id", number(token.id)},
                              {"label", token.label == "command line" ? ctx.tr("command line") : token.label},
                              {"created", time_data(token.created_at, ctx.app.settings.time_zone)}});
    }
    const auto tie = service::own_school_account(ctx.app, ctx.viewer);
    ctx.here = "/account";
    return render_page(ctx, {.name = "account/show", .title = ctx.tr("Account")},
                       {{"class_name", ctx.user().class_name()},
                        {"has_tokens", !tokens.empty()},
                        {"tokens", tokens},
                        {"password_error", outcome.password_error},
                        {"uses_password", service::uses_password(ctx.app, ctx.user())},
                        {"has_provider", ctx.app.settings.sign_in.is_on()},
                        {"connected", tie ? tie->label : ""},
                        {"connected_by_password", tie && tie->by_password},
                        {"school_error", outcome.school_error},
                        {"token_error", outcome.token_error},
                        {"token_label", outcome.token_label},
                        {"server", (ctx.client.https ? "https://" : "http://") + ctx.client.host},
                        {"new_token", outcome.new_token}});
}

Routes account_routes() {
    return {{"GET", "/account", show_account, Access::user},
            {"POST", "/account/password", change_password, Access::user, Credentials::session, Lane::passwords},
            {"POST", "/account/tokens", add_token, Access::user},
            {"POST", "/account/tokens/{id}/revoke", remove_token, Access::user}};
}

}  // namespace gavel::web
