// The page on which a user accepts or declines the places that teachers have offered her.
#include "judge/service/classes/invitations.hpp"

#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/core/errors.hpp"

namespace gavel::web {
namespace {

Response invitations_page(Context& ctx, const std::string& error) {
    List invitations;
    for (const auto& each : service::own_invitations(ctx.app, ctx.viewer)) {
        invitations.push_back(Data{{"class", each.class_id}, {"assistant", each.role == Role::assistant}});
    }
    ctx.here = "/invitations";
    return render_page(ctx, {.name = "classes/invitations", .title = ctx.tr("Invitations"), .section = "classes"},
                       {{"invitations", invitations}, {"error", error}});
}

Response show_invitations(Context& ctx, const Request& /*request*/) {
    return invitations_page(ctx, "");
}

Response answer_invitation(Context& ctx, const Request& request) {
    const ClassId& id = request.field("class");
    const auto again = [&](const std::string& error) { return invitations_page(ctx, error); };
    return act_on_form(ctx, again, [&] {
        if (request.field("answer") != "accept") {
            service::decline_invitation(ctx.app, ctx.viewer, id);
            return http::see_other("/invitations");
        }
        service::accept_invitation(ctx.app, ctx.viewer, id,
                                   request.field("role") == "assistant" ? Role::assistant : Role::student);
        ctx.flash(ctx.tr("You are in the class {0}.", id));
        return http::see_other(class_address(id));
    });
}

}  // namespace

Routes invitation_routes() {
    return {{"GET", "/invitations", show_invitations, Access::user},
            {"POST", "/invitations", answer_invitation, Access::user}};
}

}  // namespace gavel::web
