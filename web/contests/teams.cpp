// The page of teams: a student's own with her invitations, and those that a coach manages.
#include "judge/service/teams/forming.hpp"
#include "web/classes/display.hpp"
#include "web/contests/routes.hpp"
#include "web/core/errors.hpp"
#include "web/core/form_version.hpp"

namespace gavel::web {
namespace {

std::string team_address(const TeamId& id) {
    return "/teams/" + id;
}

List people_data(const std::vector<User>& users) {
    List people;
    for (const User& user : users) {
        people.push_back(Data{{"user", user.name}, {"real_name", user.display_name}});
    }
    return people;
}

Data team_data(const service::Team& team) {
    return {{"id", team.id},
            {"name", team.name},
            {"address", team_address(team.id)},
            {"members", people_data(team.members)},
            {"invited", people_data(team.invited)}};
}

Data own_team_data(Context& ctx, const service::Team& team) {
    const bool is_member = team.has_member(ctx.user().id);
    List classmates;
    if (is_member && team.formed_in &&
        std::cmp_less(team.members.size() + team.invited.size(), service::team_size_in(ctx.app, *team.formed_in))) {
        for (const User& user : service::possible_team_mates(ctx.app, ctx.viewer, *team.formed_in)) {
            if (!team.has_member(user.id) && !team.has_invited(user.id)) {
                classmates.push_back(option_data(user.name, user.display_name, ""));
            }
        }
    }
    auto data = team_data(team);
    data["is_invitation"] = !is_member;
    data["may_change"] = is_member && team.formed_in;
    data["may_invite"] = !classmates.empty();
    data["classmates"] = std::move(classmates);
    return data;
}

Facts team_size_facts(Context& ctx, const ClassId& id) {
    return {{"size", ctx.tr("Members at most"), {std::to_string(service::team_size_in(ctx.app, id))}}};
}

// For the forms in which a student forms a team there, and a teacher allows that.
Data class_teams_data(Context& ctx, const Request& request, const ClassId& id) {
    const auto facts = team_size_facts(ctx, id);
    const bool was_posted = request.path() == class_address(id, "/team-size");
    return {{"class", id},
            {"class_address", class_address(id)},
            {"may_form", service::may_form_team(ctx.app, ctx.viewer, id)},
            {"sizing", !may(ctx.viewer, Action::manage_class, id)
                           ? boost::json::value{}
                           : Data{{"size", was_posted ? request.field("size") : facts.front().values.front()},
                                  {"form_version", version_of(facts)}}}};
}

Response teams_page(Context& ctx, const Request& request, const std::string& error) {
    List own;
    for (const auto& team : service::own_teams(ctx.app, ctx.viewer)) {
        own.push_back(own_team_data(ctx, team));
    }
    const bool coaches = may_somewhere(ctx.viewer, Action::run_contests);
    List managed;
    if (coaches) {
        std::ranges::transform(service::managed_teams(ctx.app, ctx.viewer), std::back_inserter(managed), team_data);
    }
    List classes;
    for (const auto& each : service::list_classes(ctx.app, ctx.viewer)) {
        classes.push_back(class_teams_data(ctx, request, each.id));
    }
    ctx.here = "/teams";
    return render_page(ctx, {.name = "teams/list", .title = ctx.tr("Teams"), .section = "contests"},
                       {{"error", error},
                        {"own", own},
                        {"coaches", coaches},
                        {"has_managed", !managed.empty()},
                        {"managed", managed},
                        {"classes", classes},
                        {"typed", Data{{"name", request.field("name")}, {"members", request.field("members")}}}});
}

Response show_teams(Context& ctx, const Request& request) {
    return teams_page(ctx, request, "");
}

Response back_to_teams(Context& ctx, const Request& request, const std::function<void()>& change) {
    const auto again = [&](const std::string& error) { return teams_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        change();
        ctx.flash(ctx.tr("The teams are saved."));
        return http::see_other("/teams");
    });
}

service::TeamForm posted_team(const Request& request) {
    return {.name = request.field("name"), .members = request.field("members")};
}

Response post_new_team(Context& ctx, const Request& request) {
    const Teacher coach = as_teacher(ctx.viewer);
    return back_to_teams(ctx, request, [&] { service::create_team(ctx.app, coach, "", posted_team(request)); });
}

Response post_team_size(Context& ctx, const Request& request) {
    const auto taught = service::taught_class(ctx.app, ctx.viewer, request.param("id"));
    const auto unchanged = check_version(ctx, request, [&] { return team_size_facts(ctx, taught.id); });
    return back_to_teams(ctx, request,
                         [&] { service::allow_teams(ctx.app, ctx.viewer, taught, request.field("size")); });
}

Response post_formed_team(Context& ctx, const Request& request) {
    return back_to_teams(ctx, request,
                         [&] { service::form_team(ctx.app, ctx.viewer, request.param("id"), request.field("name")); });
}

Response post_team_membership(Context& ctx, const Request& request) {
    return back_to_teams(ctx, request, [&] {
        const auto& id = request.param("id");
        const auto& action = request.field("action");
        if (action == "invite") {
            service::invite_to_team(ctx.app, ctx.viewer, id, request.field("classmate"));
        } else if (action == "withdraw") {
            service::withdraw_invitation(ctx.app, ctx.viewer, id, request.field("classmate"));
        } else if (action == "accept") {
            service::accept_invitation(ctx.app, ctx.viewer, id);
        } else {
            service::leave_team(ctx.app, ctx.viewer, id);
        }
    });
}

service::ManagedTeam requested_team(Context& ctx, const Request& request) {
    return service::managed_team(ctx.app, ctx.viewer, request.param("id"));
}

Facts team_facts(Context& ctx, const Request& request) {
    const auto team = requested_team(ctx, request);
    return {{"name", ctx.tr("The team's name"), {team.name}},
            {"members", ctx.tr("Members"), {service::names_text(team.members)}}};
}

Response team_editor(Context& ctx, const Request& request, const std::string& error) {
    const auto team = requested_team(ctx, request);
    const auto facts = team_facts(ctx, request);
    const auto typed = error.empty() ? fields_of(facts) : request.form;
    return render_page(ctx, {.name = "teams/edit", .title = team.name, .section = "contests"},
                       {{"error", error},
                        {"team", team_data(team)},
                        {"editing", Data{{"form_version", version_of(facts)}}},
                        {"typed", Data{{"name", typed.get("name")}, {"members", typed.get("members")}}}});
}

Response show_team_editor(Context& ctx, const Request& request) {
    return team_editor(ctx, request, "");
}

Response post_team_edit(Context& ctx, const Request& request) {
    const auto team = requested_team(ctx, request);
    const auto unchanged = check_version(ctx, request, [&] { return team_facts(ctx, request); });
    const auto again = [&](const std::string& error) { return team_editor(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        service::edit_team(ctx.app, ctx.viewer, team, posted_team(request));
        ctx.flash(ctx.tr("The teams are saved."));
        return http::see_other("/teams");
    });
}

Response post_team_deletion(Context& ctx, const Request& request) {
    const auto team = requested_team(ctx, request);
    return back_to_teams(ctx, request, [&] { service::delete_team(ctx.app, ctx.viewer, team); });
}

}  // namespace

Routes team_routes() {
    return {{"GET", "/teams", show_teams, Access::user},
            {"POST", "/teams", post_new_team, Access::staff},
            {"GET", "/teams/{id}", show_team_editor, Access::staff},
            {"POST", "/teams/{id}", post_team_edit, Access::staff},
            {"POST", "/teams/{id}/delete", post_team_deletion, Access::staff},
            {"POST", "/teams/{id}/members", post_team_membership, Access::user},
            {"POST", "/classes/{id}/teams", post_formed_team, Access::user},
            {"POST", "/classes/{id}/team-size", post_team_size, Access::staff}};
}

}  // namespace gavel::web
