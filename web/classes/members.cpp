// Who is in a class: its code, its roster, roles and new passwords.
#include "judge/service/classes/classes.hpp"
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

// `errors` holds a message under the name of the form that was refused.
Response members_page(Context& ctx, const Request& request, const http::Fields& errors = {}) {
    const auto shown = service::find_class(ctx.app, ctx.viewer, request.param("id"));
    const bool manages = may(ctx.viewer, Action::manage_class, shown.id);
    const auto users = service::list_members(ctx.app, ctx.viewer, shown.id);
    List members;
    for (const User& user : users) {
        const auto role = user.role_in(shown.id);
        members.push_back(Data{{"name", user.name},
                               {"display_name", user.display_name},
                               {"page", role == Role::student ? class_address(shown.id, student_path(user.name)) : ""},
                               {"teacher", role == Role::teacher},
                               {"assistant", role == Role::assistant},
                               {"disabled", user.disabled},
                               {"registered", user.registered},
                               {"removable", manages && !ctx.viewer.is(user.id)},
                               {"resettable", manages && role == Role::student && may_manage(ctx.viewer, user)}});
    }
    ctx.here = class_address(shown.id, "/members");
    return render_class_page(
        ctx, shown.id, "/members", {.name = "classes/members", .title = ctx.tr("Members")},
        {{"manages", manages},
         {"code", shown.code.value_or("")},
         {"members", members},
         {"error", errors.get("page")},
         {"roster", roster_form_data(request, class_address(shown.id, "/roster"), errors.get("roster"))},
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
            {"POST", "/classes/{id}/remove", post_removal, staff},
            {"POST", "/classes/{id}/code", post_class_code, staff},
            {"POST", "/classes/{id}/password", post_member_password, staff, Credentials::session, Lane::passwords},
            {"POST", "/classes/{id}/roster", post_class_roster, staff, Credentials::session, Lane::jobs},
            {"POST", "/classes/{id}/delete", post_class_deletion, staff}};
}

}  // namespace gavel::web
