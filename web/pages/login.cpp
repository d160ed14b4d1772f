// Registering, logging in and logging out.
#include "web/pages/login.hpp"

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/core/school_login.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

Response entry_form(Context& ctx, Page page, const http::Fields& fields, const std::string& error) {
    page.has_visitor_form = true;
    const auto next = page_after_login(fields);
    return render_page(ctx, page,
                       {{"name", fields.get("name")},
                        {"display_name", fields.get("display_name")},
                        {"next", next},
                        {"next_query", http::with_query("", {{"next", next == "/" ? "" : next}})},
                        {"registration_open", service::registration_open(ctx.app)},
                        {"school", school_login_data(ctx, next)},
                        {"student_passwords", ctx.app.settings.sign_in.student_passwords},
                        {"error", error}});
}

Response registration_form(Context& ctx, const http::Fields& fields, const std::string& error) {
    return entry_form(ctx, {.name = "account/register", .title = ctx.tr("Register")}, fields, error);
}

Response show_login(Context& ctx, const Request& request) {
    return login_form(ctx, request.query, "");
}

Response show_registration(Context& ctx, const Request& request) {
    return registration_form(ctx, request.query, "");
}

Response log_in(Context& ctx, const Request& request) {
    const auto kept = KeptForm::carried_by(request);
    try {
        ctx.log_in(service::authenticate(ctx.app, trimmed(request.field("name")), request.field("password"),
                                         ctx.client.address, ctx.viewer.now));
    } catch (const Refused& error) {
        // The password may be right, and would then work when the next person reloads the page.
        if (error.refusal.kind != Refusal::Kind::unauthenticated) {
            ctx.expire_visitor_forms();
        }
        const auto message = ctx.message(error.refusal);
        return refused(
            kept ? resend_page(ctx, *kept, NextStep::log_in, message) : login_form(ctx, request.form, message),
            error.refusal);
    }
    return kept && !ctx.is_anothers_form()
               ? resend_page(ctx, *kept, NextStep::confirm, ctx.tr("You are logged in again."))
               : http::see_other(page_after_login(request.form));
}

Response register_student(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return registration_form(ctx, request.form, error); };
    return act_on_form(ctx, again, [&] {
        const auto user = service::register_user(ctx.app,
                                                 {.name = std::string{trimmed(request.field("name"))},
                                                  .display_name = std::string{trimmed(request.field("display_name"))},
                                                  .password = request.field("password")},
                                                 ctx.client.address, ctx.viewer.now);
        ctx.log_in(user);
        ctx.flash(ctx.tr("Welcome, {0}. Your account is ready.", user.display_name));
        return http::see_other(page_after_login(request.form));
    });
}

Response log_out(Context& ctx, const Request& /*request*/) {
    ctx.log_out();
    return http::see_other("/");
}

}  // namespace

std::string page_after_login(const http::Fields& fields) {
    const auto next = local_address(fields.get("next"));
    return next.starts_with("/login") || next.starts_with("/register") ? "/" : next;
}

Response login_form(Context& ctx, const http::Fields& fields, const std::string& error) {
    return entry_form(ctx, {.name = "account/login", .title = ctx.tr("Log in")}, fields, error);
}

Routes login_routes() {
    return {{"GET", "/login", show_login, Access::anyone},
            {"POST", "/login", log_in, Access::anyone, Credentials::session, Lane::passwords},
            {"GET", "/register", show_registration, Access::anyone},
            {"POST", "/register", register_student, Access::anyone, Credentials::session, Lane::passwords},
            {"POST", "/logout", log_out, Access::anyone}};
}

}  // namespace gavel::web
