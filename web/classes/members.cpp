// Who is in a class: its code, its roster, roles, assistants and new passwords.
#include <fmt/ranges.h>

#include "judge/service/accounts/sessions.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/invitations.hpp"
#include "web/admin/slips.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/core/errors.hpp"

namespace gavel::web {
namespace {

service::TaughtClass managed_class(Context& ctx, const Request& request) {
    return service::taught_class(ctx.app, ctx.viewer, request.param("id"));
}

List role_choices(const Context& ctx, std::string_view chosen) {
    return {option_data("student", ctx.tr("Student"), chosen), option_data("assistant", ctx.tr("Assistant"), chosen),
            option_data("teacher", ctx.tr("Teacher"), chosen)};
}

std::string school_record_text(const SchoolRecord& school) {
    std::vector parts{school.email, school.student_number,
                      school.platform_id.empty() ? "" : "Canvas " + school.platform_id};
    std::erase(parts, "");
    return fmt::to_string(fmt::join(parts, " · "));
}

List invited_rows(Context& ctx, const ClassId& id) {
    List rows;
    for (const auto& each : service::invitations_to(ctx.app, ctx.viewer, id)) {
        rows.push_back(Data{{"name", each.user_name}, {"assistant", each.role == Role::assistant}});
    }
    return rows;
}

// `errors` holds a message under the name of the form that was refused.
Response members_page(Context& ctx, const Request& request, const http::Fields& errors = {}) {
    const auto shown = service::find_class(ctx.app, ctx.viewer, request.param("id"));
    const bool manages = may(ctx.viewer, Action::manage_class, shown.id) && !shown.archived;
    const auto users = service::list_members(ctx.app, ctx.viewer, shown.id);
    List members;
    for (const User& user : users) {
        const auto role = user.role_in(shown.id);
        members.push_back(Data{{"name", user.name},
                               {"display_name", user.display_name},
                               {"page", role == Role::student ? class_address(shown.id, student_path(user.name)) : ""},
                               {"teacher", role == Role::teacher},
                               {"assistant", role == Role::assistant},
                               {"school", manages ? school_record_text(user.school) : ""},
                               {"disabled", user.disabled},
                               {"registered", user.registered},
                               {"removable", manages && !ctx.viewer.is(user.id)},
                               {"resettable", manages && role == Role::student && may_manage(ctx.viewer, user) &&
                                                  service::uses_password(ctx.app, user)}});
    }
    ctx.here = class_address(shown.id, "/members");
    return render_class_page(
        ctx, shown.id, "/members", {.name = "classes/members", .title = ctx.tr("Members")},
        {{"manages", manages},
         {"code", shown.code.value_or("")},
         {"members", members},
         {"invited", manages ? invited_rows(ctx, shown.id) : List{}},
         {"invite", Data{{"error", errors.get("invite")},
                         {"assistant_name", request.field("assistant")},
                         {"display_name", request.field("display_name")}}},
         {"error", errors.get("page")},
         {"roster", roster_form_data(ctx, request, class_address(shown.id, "/roster"), errors.get("roster"))},
         {"add", Data{{"error", errors.get("add")},
                      {"names", request.field("names")},
                      {"roles", role_choices(ctx, request.field("role"))}}}});
}

Response show_members(Context& ctx, const Request& request) {
    return members_page(ctx, request);
}

Response act_on_members(Context& ctx, const Request& request, const std::string& form,
                        const std::function<Response()>& act) {
    const auto again = [&](const std::string& error) { return members_page(ctx, request, {{form, error}}); };
    return act_on_form(ctx, again, act);
}

Response back_to_members(Context& ctx, const Request& request, const std::string& form,
                         const std::function<void()>& change) {
    return act_on_members(ctx, request, form, [&] {
        change();
        ctx.flash(ctx.tr("The class is saved."));
        return http::see_other(class_address(request.param("id"), "/members"));
    });
}

Response post_members(Context& ctx, const Request& request) {
    return back_to_members(ctx, request, "add", [&] {
        service::add_members(ctx.app, ctx.viewer, managed_class(ctx, request), request.field("names"),
                             request.field("role"));
    });
}

// She says which she means: a new assistant's name may be that of some student, who must not get the invitation.
Response post_assistant(Context& ctx, const Request& request) {
    const auto taught = managed_class(ctx, request);
    const auto name = trimmed(request.field("assistant"));
    const auto back = class_address(taught.id, "/members");
    return act_on_members(ctx, request, "invite", [&] {
        if (request.field("account") == "existing") {
            service::invite(ctx.app, ctx.viewer, taught, name, Role::assistant);
            ctx.flash(ctx.tr("{0} is invited, and is asked to accept after logging in.", name));
            return http::see_other(back);
        }
        return slips_page(
            ctx, back, ctx.tr("The account is created."),
            {service::create_assistant(ctx.app, ctx.viewer, taught, name, trimmed(request.field("display_name")))});
    });
}

Response post_withdrawal(Context& ctx, const Request& request) {
    return back_to_members(ctx, request, "page", [&] {
        service::withdraw_invitation(ctx.app, ctx.viewer, managed_class(ctx, request), request.field("name"));
    });
}

Response post_removal(Context& ctx, const Request& request) {
    return back_to_members(ctx, request, "page", [&] {
        service::remove_member(ctx.app, ctx.viewer, managed_class(ctx, request), request.field("name"));
    });
}

Response post_class_code(Context& ctx, const Request& request) {
    return back_to_members(ctx, request, "page", [&] {
        service::set_joining(ctx.app, ctx.viewer, managed_class(ctx, request), request.field("joining") != "closed");
    });
}

Response post_member_password(Context& ctx, const Request& request) {
    return give_new_password(ctx, request.field("name"), class_address(managed_class(ctx, request).id, "/members"));
}

Response post_class_roster(Context& ctx, const Request& request) {
    const auto id = managed_class(ctx, request).id;
    return act_on_members(ctx, request, "roster",
                          [&] { return import_posted_roster(ctx, request, id, class_address(id, "/members")); });
}

Response post_class_deletion(Context& ctx, const Request& request) {
    return act_on_members(ctx, request, "page", [&] {
        service::delete_class(ctx.app, ctx.viewer, managed_class(ctx, request));
        return http::see_other("/classes");
    });
}

}  // namespace

Routes member_routes() {
    constexpr auto staff = Access::staff;
    return {{"GET", "/classes/{id}/members", show_members, staff},
            {"POST", "/classes/{id}/members", post_members, staff},
            {"POST", "/classes/{id}/assistants", post_assistant, staff, Credentials::session, Lane::passwords},
            {"POST", "/classes/{id}/withdraw", post_withdrawal, staff},
            {"POST", "/classes/{id}/remove", post_removal, staff},
            {"POST", "/classes/{id}/code", post_class_code, staff},
            {"POST", "/classes/{id}/password", post_member_password, staff, Credentials::session, Lane::passwords},
            {"POST", "/classes/{id}/roster", post_class_roster, staff, Credentials::session, Lane::jobs},
            {"POST", "/classes/{id}/delete", post_class_deletion, staff}};
}

}  // namespace gavel::web
