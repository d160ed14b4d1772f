#include "web/admin/school_accounts.hpp"

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/school_accounts.hpp"
#include "web/core/form_version.hpp"
#include "web/http/syntax.hpp"
#include "web/view/quantities.hpp"
#include "web/view/template.hpp"

namespace gavel::web {
namespace {

// The admin must vouch for, or undo, what she has seen, and not what a teacher has typed since.
Facts school_account_facts(Context& ctx, const User& user) {
    const auto tie = service::school_account_of(ctx.app, as_admin(ctx.viewer), user);
    return {{"school_account",
             ctx.tr("School account"),
             {tie ? tie->label : "", user.school.email, user.school.student_number}}};
}

Response change_school_account(Context& ctx, const Request& request) {
    const User user = service::find_user(ctx.app, request.param("name"));
    const auto unchanged =
        check_version(ctx, request, [&] { return school_account_facts(ctx, service::find_user(ctx.app, user.name)); });
    if (request.field("action") == "confirm") {
        service::confirm_school_account(ctx.app, as_admin(ctx.viewer), user.name);
        ctx.flash(ctx.tr("The account is confirmed."));
    } else {
        service::disconnect_school_account(ctx.app, as_admin(ctx.viewer), user.name);
        ctx.flash(ctx.tr("The school account is disconnected."));
    }
    return http::see_other("/admin/users/" + http::percent_encode(user.name));
}

}  // namespace

boost::json::value school_account_data(Context& ctx, const User& user) {
    const Admin admin = as_admin(ctx.viewer);
    const auto tie = service::school_account_of(ctx.app, admin, user);
    if (!tie && !ctx.app.settings.sign_in.is_on()) {
        return nullptr;
    }
    Data data{{"tie", nullptr},
              {"unconfirmed", service::needs_confirmation(ctx.app, admin, user)},
              {"form_version", version_of(school_account_facts(ctx, user))}};
    if (tie) {
        data["tie"] = Data{{"label", tie->label},
                           {"issuer", tie->issuer},
                           {"since", time_data(tie->tied_at, ctx.app.settings.time_zone)}};
    }
    return data;
}

Routes admin_school_account_routes() {
    return {{"POST", "/admin/users/{name}/school", change_school_account}};
}

}  // namespace gavel::web
