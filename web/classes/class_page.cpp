// The list of classes, joining one, and a class's own page with its homework and contests.
#include <algorithm>

#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/homework.hpp"
#include "judge/service/contests/directory.hpp"
#include "web/classes/cards.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/display.hpp"
#include "web/core/errors.hpp"

namespace gavel::web {
namespace {

// `errors` holds a message under the name of the form that was refused.
Response classes_page(Context& ctx, const Request& request, const http::Fields& errors = {}) {
    List classes;
    List archived;
    for (const auto& each : service::list_classes(ctx.app, ctx.viewer)) {
        const auto role = ctx.user().role_in(each.id);
        (each.archived ? archived : classes)
            .push_back(Data{{"id", each.id},
                            {"address", class_address(each.id)},
                            {"students", std::to_string(each.students)},
                            {"teacher", role == Role::teacher},
                            {"assistant", role == Role::assistant}});
    }
    ctx.here = "/classes";
    return render_page(ctx, {.name = "classes/list", .title = ctx.tr("Classes"), .section = "classes"},
                       {{"classes", classes},
                        {"has_archived", !archived.empty()},
                        {"archived", archived},
                        {"may_create", may_somewhere(ctx.viewer, Action::manage_class)},
                        {"create", Data{{"error", errors.get("create")}, {"id", request.field("id")}}},
                        {"join", Data{{"error", errors.get("join")}, {"code", request.field("code")}}}});
}

Response show_classes(Context& ctx, const Request& request) {
    return classes_page(ctx, request);
}

Response post_class(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return classes_page(ctx, request, {{"create", error}}); };
    return act_on_form(ctx, again, [&] {
        const auto made = service::create_class(ctx.app, as_teacher(ctx.viewer), request.field("id"));
        return http::see_other(class_address(made.id, "/members"));
    });
}

Response post_join(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return classes_page(ctx, request, {{"join", error}}); };
    return act_on_form(ctx, again, [&] {
        const auto joined = service::join_class(ctx.app, ctx.viewer, request.field("code"));
        ctx.flash(ctx.tr("You are in the class {0}.", joined));
        return http::see_other(class_address(joined));
    });
}

Response class_page(Context& ctx, const Request& request, const std::optional<Refusal>& refusal = {}) {
    const std::string error = refusal ? ctx.message(*refusal) : "";
    const auto id = service::find_class(ctx.app, ctx.viewer, request.param("id")).id;
    auto homework = service::list_homework(ctx.app, ctx.viewer, id);
    // The latest first, and what has no deadline below it.
    std::ranges::reverse(homework);
    std::ranges::stable_partition(homework, [](const auto& each) { return !each.is_ladder(); });
    const auto ticked = request.form.all("homework");
    List cards;
    for (const auto& each : homework) {
        auto card = listed_homework(ctx, each);
        card["ticked"] = error.empty() || std::ranges::find(ticked, each.id) != ticked.end();
        cards.push_back(std::move(card));
    }
    List contests;
    for (const auto& contest : service::list_contests(ctx.app, ctx.viewer)) {
        if (std::ranges::find(contest.classes, id) != contest.classes.end()) {
            contests.push_back(contest_data(ctx, contest));
        }
    }
    List targets;
    targets.push_back(option_data("", ctx.tr("Choose a class"), request.field("class")));
    for (const auto& each : service::list_classes(ctx.app, ctx.viewer)) {
        if (may(ctx.viewer, Action::run_contests, each.id) && !each.archived) {
            targets.push_back(option_data(each.id, each.id, request.field("class")));
        }
    }
    return render_class_page(ctx, id, "", {.name = "classes/show"},
                             {{"teaches", may(ctx.viewer, Action::run_contests, id)},
                              {"new_contest", http::with_query("/admin/contests/new", {{"class", id}})},
                              {"several_classes", false},
                              {"has_cards", !cards.empty()},
                              {"cards", cards},
                              {"has_contests", !contests.empty()},
                              {"contests", contests},
                              {"targets", targets},
                              {"shift", request.field("shift")},
                              {"repeats", refusal && refusal->kind == Refusal::Kind::conflict},
                              {"error", error}});
}

Response show_class(Context& ctx, const Request& request) {
    return class_page(ctx, request);
}

Response post_copies(Context& ctx, const Request& request) {
    std::ignore = service::find_class(ctx.app, ctx.viewer, request.param("id"), Action::run_contests);
    try {
        const auto copies = service::copy_homework(ctx.app, ctx.viewer, request.form.all("homework"),
                                                   service::taught_class(ctx.app, ctx.viewer, request.field("class")),
                                                   trimmed(request.field("shift")), request.form.has("again"));
        ctx.flash(ctx.tr("Homework copied: {0}.", copies.size()));
        return http::see_other(class_address(copies.front().classes.front()));
    } catch (const Refused& error) {
        return refused(class_page(ctx, request, error.refusal), error.refusal);
    }
}

}  // namespace

Routes class_page_routes() {
    return {{"GET", "/classes", show_classes, Access::user},
            {"POST", "/classes", post_class, Access::staff},
            {"POST", "/join", post_join, Access::user},
            {"GET", "/classes/{id}", show_class, Access::user},
            {"POST", "/classes/{id}/copy", post_copies, Access::staff}};
}

}  // namespace gavel::web
