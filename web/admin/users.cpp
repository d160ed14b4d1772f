// Accounts for admins: adding, importing a roster, editing, resetting passwords, disabling and deleting.
#include <boost/algorithm/string/join.hpp>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/service/classes/membership.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/admin/school_accounts.hpp"
#include "web/admin/slips.hpp"
#include "web/core/errors.hpp"
#include "web/core/form_version.hpp"

namespace gavel::web {
namespace {

constexpr std::size_t most_listed_users = 500;

std::string class_names(const User& user) {
    return boost::join(service::classes_of(user), ", ");
}

bool user_matches(const User& user, const std::string& lower_search) {
    return lower_case(fmt::format("{}\n{}\n{}\n{}\n{}", user.name, user.display_name, class_names(user),
                                  user.school.email, user.school.student_number))
               .find(lower_search) != std::string::npos;
}

// `errors` holds a message under the name of the form that was refused, and `request` what was typed into it.
Response users_page(Context& ctx, const Request& request, const http::Fields& errors = {}) {
    const std::string& search = request.query.get("search");
    const std::string lower_search = lower_case(trimmed(search));
    List users;
    std::size_t matches = 0;
    for (const User& user : service::list_users(ctx.app)) {
        if (user_matches(user, lower_search) && ++matches <= most_listed_users) {
            users.push_back(Data{{"name", user.name},
                                 {"path", http::percent_encode(user.name)},
                                 {"display_name", user.display_name},
                                 {"class_name", class_names(user)},
                                 {"admin", user.admin},
                                 {"disabled", user.disabled},
                                 {"uses_password", service::uses_password(ctx.app, user)},
                                 {"self", ctx.viewer.is(user.id)}});
        }
    }
    const Data add{{"error", errors.get("add")},
                   {"name", request.field("name")},
                   {"display_name", request.field("display_name")},
                   {"class_name", request.field("class_name")},
                   {"email", request.field("email")},
                   {"admin", request.form.has("admin")}};
    ctx.here = "/admin/users";
    return render_admin_page(ctx, "/admin/users", {.name = "admin/users", .title = ctx.tr("Users")},
                             {{"search", search},
                              {"users", users},
                              {"unlisted", matches - users.size()},
                              {"registration_open", service::registration_open(ctx.app)},
                              {"student_passwords", ctx.app.settings.sign_in.student_passwords},
                              {"add", add},
                              {"privacy", service::hides_from_visitors(ctx.app)},
                              {"roster", roster_form_data(ctx, request, "/admin/roster", errors.get("roster"))}});
}

Response show_users(Context& ctx, const Request& request) {
    return users_page(ctx, request);
}

Response create_account(Context& ctx, const Request& request) {
    const service::NewUser wanted{.name = std::string{trimmed(request.field("name"))},
                                  .display_name = std::string{trimmed(request.field("display_name"))},
                                  .class_name = std::string{trimmed(request.field("class_name"))},
                                  .password = service::random_password(),
                                  .admin = request.form.has("admin"),
                                  .email = request.filled("email").value_or("")};
    const auto again = [&](const std::string& error) { return users_page(ctx, request, {{"add", error}}); };
    return act_on_form(ctx, again, [&] {
        const auto user = service::add_user(ctx.app, as_admin(ctx.viewer), wanted);
        return slips_page(
            ctx, "/admin/users", ctx.tr("The account is created."),
            {{user.name, user.display_name, user.class_name(), wanted.password}},
            service::uses_password(ctx.app, user)
                ? ""
                : ctx.tr("Students have no passwords here, so this one works only once the user is staff."));
    });
}

Response upload_roster(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return users_page(ctx, request, {{"roster", error}}); };
    return act_on_form(ctx, again, [&] { return import_posted_roster(ctx, request, std::nullopt, "/admin/users"); });
}

Response reset_account_password(Context& ctx, const Request& request) {
    return give_new_password(ctx, request.param("name"), "/admin/users");
}

Response switch_account(Context& ctx, const Request& request) {
    service::edit_user(ctx.app, as_admin(ctx.viewer), request.param("name"),
                       {.disabled = request.field("state") == "disabled"});
    return http::see_other("/admin/users");
}

Facts account_facts(const Context& ctx, const User& user) {
    return {{"name", ctx.tr("User name"), {user.name}},
            {"display_name", ctx.tr("Display name"), {user.display_name}},
            {"email", ctx.tr("E-mail address"), {user.school.email}},
            {"student_number", ctx.tr("Student number"), {user.school.student_number}},
            {"platform_id", ctx.tr("Canvas ID"), {user.school.platform_id}},
            checkbox_fact("admin", ctx.tr("Admin"), user.admin)};
}

Response account_editor(Context& ctx, const User& user, const User& typed, const std::string& error) {
    List classes;
    for (const auto& in : user.classes) {
        classes.push_back(Data{{"id", in.id}, {"address", "/classes/" + http::percent_encode(in.id)}});
    }
    const auto heading = ctx.tr("Edit {0}", user.name);
    return render_admin_page(ctx, "/admin/users", {.name = "admin/user", .title = heading},
                             {{"heading", heading},
                              {"address", "/admin/users/" + http::percent_encode(user.name)},
                              {"name", typed.name},
                              {"display_name", typed.display_name},
                              {"admin", typed.admin},
                              {"email", typed.school.email},
                              {"student_number", typed.school.student_number},
                              {"platform_id", typed.school.platform_id},
                              {"classes", classes},
                              {"school_account", school_account_data(ctx, user)},
                              {"error", error},
                              {"form_version", version_of(account_facts(ctx, user))}});
}

Response show_account_editor(Context& ctx, const Request& request) {
    const User user = service::find_user(ctx.app, request.param("name"));
    return account_editor(ctx, user, user, "");
}

Response save_account(Context& ctx, const Request& request) {
    const User user = service::find_user(ctx.app, request.param("name"));
    const auto unchanged =
        check_version(ctx, request, [&] { return account_facts(ctx, service::find_user(ctx.app, user.name)); });
    const User typed{.name = request.filled("name").value_or(""),
                     .display_name = request.filled("display_name").value_or(""),
                     .admin = request.form.has("admin"),
                     .school = SchoolRecord{.email = request.filled("email").value_or(""),
                                            .student_number = request.filled("student_number").value_or(""),
                                            .platform_id = request.filled("platform_id").value_or("")}};
    const auto again = [&](const std::string& error) { return account_editor(ctx, user, typed, error); };
    return act_on_form(ctx, again, [&] {
        service::edit_user(ctx.app, as_admin(ctx.viewer), user.name,
                           {.name = typed.name,
                            .display_name = typed.display_name,
                            .admin = typed.admin,
                            .email = typed.school.email,
                            .student_number = typed.school.student_number,
                            .platform_id = typed.school.platform_id});
        ctx.flash(ctx.tr("The account is saved."));
        return http::see_other(ctx.viewer.is(user.id) && !typed.admin ? "/" : "/admin/users");
    });
}

Response delete_account(Context& ctx, const Request& request) {
    const User user = service::find_user(ctx.app, request.param("name"));
    const auto again = [&](const std::string& error) { return account_editor(ctx, user, user, error); };
    return act_on_form(ctx, again, [&] {
        service::delete_user(ctx.app, as_admin(ctx.viewer), user.name, request.form.has("with_submissions"));
        ctx.flash(ctx.tr("The account is deleted."));
        return http::see_other("/admin/users");
    });
}

Response switch_privacy(Context& ctx, const Request& request) {
    service::set_hides_from_visitors(ctx.app, as_admin(ctx.viewer), request.field("state") == "on");
    return http::see_other("/admin/users");
}

Response switch_registration(Context& ctx, const Request& request) {
    service::set_registration_open(ctx.app, as_admin(ctx.viewer), request.field("state") == "open");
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
            {"GET", "/admin/users/{name}", show_account_editor},
            {"POST", "/admin/users/{name}", save_account},
            {"POST", "/admin/users/{name}/delete", delete_account},
            {"POST", "/admin/privacy", switch_privacy},
            {"POST", "/admin/roster", upload_roster, admin, session, Lane::jobs},
            {"POST", "/admin/registration", switch_registration}};
}

}  // namespace gavel::web
