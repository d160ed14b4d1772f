// Accounts for admins: adding, importing a roster, resetting passwords and disabling.
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/roster.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/errors.hpp"

namespace gavel::web {
namespace {

constexpr std::size_t most_listed_users = 500;

bool user_matches(const User& user, const std::string& lower_search) {
    return http::lower_case(fmt::format("{}\n{}\n{}", user.name, user.display_name, user.class_name))
               .find(lower_search) != std::string::npos;
}

// `errors` holds a message under the name of the form that was refused, and `request` what was typed into it.
Response users_page(Context& ctx, const Request& request, const http::Fields& errors = {}) {
    const std::string& search = request.query.get("search");
    const std::string lower_search = http::lower_case(http::trimmed(search));
    List users;
    std::size_t matches = 0;
    for (const User& user : service::list_users(ctx.app)) {
        if (user_matches(user, lower_search) && ++matches <= most_listed_users) {
            users.push_back(Data{{"name", user.name},
                                 {"path", http::percent_encode(user.name)},
                                 {"display_name", user.display_name},
                                 {"class_name", user.class_name},
                                 {"admin", user.admin},
                                 {"disabled", user.disabled},
                                 {"self", ctx.viewer.is(user.id)}});
        }
    }
    const Data add{{"error", errors.get("add")},
                   {"name", request.field("name")},
                   {"display_name", request.field("display_name")},
                   {"class_name", request.field("class_name")},
                   {"admin", request.form.has("admin")}};
    const Data roster{{"error", errors.get("roster")},
                      {"rows", request.text_area("rows")},
                      {"encoding", request.field("encoding")},
                      {"new_passwords", request.form.has("new_passwords")}};
    ctx.here = "/admin/users";
    return render_admin_page(ctx, "/admin/users", {.name = "admin/users", .title = ctx.tr("Users")},
                             {{"search", search},
                              {"users", users},
                              {"unlisted", matches - users.size()},
                              {"registration_open", service::registration_open(ctx.app)},
                              {"add", add},
                              {"roster", roster}});
}

Response slips_page(Context& ctx, const std::string& done, const std::vector<service::Slip>& slips,
                    const std::string& warning = "") {
    List items;
    for (const auto& slip : slips) {
        items.push_back(Data{{"name", slip.name},
                             {"display_name", slip.display_name},
                             {"class_name", slip.class_name},
                             {"password", slip.password}});
    }
    ctx.here = "/admin/users";
    return render_admin_page(ctx, "/admin/users",
                             {.name = "admin/slips", .title = ctx.tr("Passwords"), .scripts = {"print"}},
                             {{"done", done}, {"warning", warning}, {"has_slips", !items.empty()}, {"slips", items}});
}

Response show_users(Context& ctx, const Request& request) {
    return users_page(ctx, request);
}

Response create_account(Context& ctx, const Request& request) {
    const service::NewUser wanted{.name = std::string{http::trimmed(request.field("name"))},
                                  .display_name = std::string{http::trimmed(request.field("display_name"))},
                                  .class_name = std::string{http::trimmed(request.field("class_name"))},
                                  .password = service::random_password(),
                                  .admin = request.form.has("admin")};
    const auto user = service::add_user(ctx.app, ctx.viewer, wanted);
    if (!user) {
        return refused(users_page(ctx, request, {{"add", ctx.message(user.error())}}), user.error());
    }
    return slips_page(ctx, ctx.tr("The account is created."),
                      {{user->name, user->display_name, user->class_name, wanted.password}});
}

Response upload_roster(Context& ctx, const Request& request) {
    const http::Upload* file = request.upload("file");
    const auto imported = service::import_roster(
        ctx.app, ctx.viewer, file != nullptr ? file->bytes : request.text_area("rows"),
        {.encoding = file != nullptr ? std::string{http::trimmed(request.field("encoding"))} : "",
         .new_passwords = request.form.has("new_passwords")});
    if (!imported) {
        return refused(users_page(ctx, request, {{"roster", ctx.message(imported.error())}}), imported.error());
    }
    const std::string unused = fmt::format("{}", fmt::join(imported->unused_columns, ", "));
    return slips_page(ctx, ctx.tr("Accounts created: {0}. Updated: {1}.", imported->created, imported->updated),
                      imported->slips, unused.empty() ? "" : ctx.tr("These columns were not used: {0}.", unused));
}

Response reset_account_password(Context& ctx, const Request& request) {
    const User user = service::find_user(ctx.app, request.param("name")).value();
    const std::string password = service::random_password();
    service::reset_password(ctx.app, ctx.viewer, user.name, password).value();
    return slips_page(ctx, ctx.tr("The password is reset, and the user's sessions have ended."),
                      {{user.name, user.display_name, user.class_name, password}});
}

Response switch_account(Context& ctx, const Request& request) {
    service::set_disabled(ctx.app, ctx.viewer, request.param("name"), request.field("state") == "disabled").value();
    return http::see_other("/admin/users");
}

Response switch_registration(Context& ctx, const Request& request) {
    service::set_registration_open(ctx.app, ctx.viewer, request.field("state") == "open");
    return http::see_other("/admin/users");
}

}  // namespace

Routes admin_user_routes() {
    constexpr auto admin = Access::admin;
    constexpr auto session = Credentials::session;
    return {{"GET", "/admin/users", show_users},
            {"POST", "/admin/users", create_account, admin, session, Lane::passwords},
            {"POST", "/admin/users/{name}/password", reset_account_password, admin, session, Lane::passwords},
            {"POST", "/admin/users/{name}/state", switch_account},
            {"POST", "/admin/roster", upload_roster, admin, session, Lane::jobs},
            {"POST", "/admin/registration", switch_registration}};
}

}  // namespace gavel::web
