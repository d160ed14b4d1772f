// What a coach does to a contest while it runs and after it: time, entrants, the freeze, exports and the preview.
#include <algorithm>

#include "judge/model/dates.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/service/contests/exchange.hpp"
#include "judge/service/contests/settings.hpp"
#include "web/admin/page.hpp"
#include "web/classes/display.hpp"
#include "web/contests/board_table.hpp"
#include "web/contests/display.hpp"
#include "web/contests/effect.hpp"
#include "web/contests/routes.hpp"
#include "web/contests/special_times.hpp"
#include "web/core/downloads.hpp"
#include "web/core/errors.hpp"
#include "web/core/form_version.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

Response show_managed_contests(Context& ctx, const Request& request) {
    auto contests = service::list_contests(ctx.app, ctx.viewer);
    std::erase_if(contests, [&](const auto& contest) { return !may(ctx.viewer, Action::run_contests, contest); });
    const Paging paging{request.query, contests.size()};
    List rows;
    for (const auto& contest : paging.of(contests)) {
        auto row = contest_data(ctx, contest);
        row["scheduled"] = ctx.viewer.now < contest.schedule.start;
        row["running"] = ctx.viewer.now >= contest.schedule.start && !contest.is_over(ctx.viewer.now);
        row["frozen"] = contest.is_frozen(ctx.viewer.now);
        rows.push_back(std::move(row));
    }
    return render_admin_page(
        ctx, "/admin/contests", {.name = "contests/admin/list", .title = ctx.tr("Contests")},
        {{"has_rows", !rows.empty()}, {"rows", rows}, {"pager", paging.data("/admin/contests", {})}});
}

List entrant_rows(const Context& ctx, std::span<const contest::Entrant> entrants, const contest::Contest& contest) {
    List rows;
    for (const auto& entrant : entrants) {
        const bool by_class =
            !entrant.is_team() && std::ranges::find(contest.classes, entrant.group) != contest.classes.end();
        rows.push_back(Data{{"id", entrant.id},
                            {"name", entrant.name},
                            {"page", entrant.ghost ? "" : contest_address(contest.id, student_path(entrant.id))},
                            {"special", special_time_data(ctx, entrant.terms)},
                            {"group", entrant.group},
                            {"members", member_names(entrant)},
                            {"official", entrant.status == contest::EntrantStatus::official},
                            {"unofficial", entrant.status == contest::EntrantStatus::unofficial},
                            {"disqualified", entrant.status == contest::EntrantStatus::disqualified},
                            {"removable", !entrant.ghost && !by_class}});
    }
    return rows;
}

service::EditableContest managed_contest(Context& ctx, const Request& request) {
    return service::editable_contest(ctx.app, ctx.viewer, request.param("id"));
}

// What the buttons of the clock rely on.
Facts clock_facts(const Context& ctx, const contest::Contest& contest) {
    return {{"starts", ctx.tr("Start"), {dates::format_whole_seconds(contest.schedule.start, contest.zone)}},
            {"ends", ctx.tr("End"), {dates::format_whole_seconds(contest.schedule.end(), contest.zone)}}};
}

Response management_page(Context& ctx, const Request& request, const std::string& error,
                         const boost::json::value& effect = nullptr) {
    const auto contest = managed_contest(ctx, request);
    const Time now = ctx.viewer.now;
    const auto& search = request.query.get("q");
    auto entrants = service::list_entrants(ctx.app, contest.id);
    const auto total = entrants.size();
    std::erase_if(entrants, [&](const auto& entrant) { return !entrant_matches(entrant, trimmed(search)); });
    const Paging paging{request.query, entrants.size()};
    const auto address = manage_address(contest.id);
    const bool over = now >= contest.schedule.end();
    return render_admin_page(
        ctx, "/admin/contests", {.name = "contests/admin/manage", .title = contest.title, .scripts = {"contest"}},
        {{"contest", contest_data(ctx, contest)},
         {"clock", clock_data(ctx, contest.schedule)},
         {"virtual", false},
         {"action", http::with_query(address, {{"q", search}, {"page", request.query.get("page")}})},
         {"error", error},
         {"effect", effect},
         {"asked", Data{{"action", request.field("action")}, {"name", request.field("name")}}},
         {"count_late", request.form.has("count_late")},
         {"clock_form", Data{{"form_version", version_of(clock_facts(ctx, contest))}}},
         {"scheduled", now < contest.schedule.start},
         {"over", over},
         {"over_for_all", contest.is_over(now)},
         {"holding", holding_data(ctx, contest)},
         {"ends", time_data(contest.schedule.end(), contest.zone)},
         {"has_freeze", contest.schedule.freeze > contest::Duration{}},
         {"thawed", contest.thawed},
         {"sources_open", contest.sources_open},
         {"extra", request.form.has("extra") ? request.field("extra") : "15m"},
         {"names", request.field("names")},
         {"search", search},
         {"total", total},
         {"has_entrants", !entrants.empty()},
         {"entrants", entrant_rows(ctx, paging.of(entrants), contest)},
         {"pager", paging.data(address, {{"q", search}})}});
}

Response show_management(Context& ctx, const Request& request) {
    return management_page(ctx, request, "");
}

// Each button of the page is one `action`. Returns the message that says it is done; throws Refused.
std::string perform_action(Context& ctx, const Request& request) {
    auto& app = ctx.app;
    const auto& admin = ctx.viewer;
    const auto managed = managed_contest(ctx, request);
    const auto& action = request.field("action");
    if (action == "start") {
        // The page may be older than the start, and starting again would drop what has been submitted.
        if (admin.now < managed.schedule.start) {
            service::edit_contest(app, admin, managed, {.start = "now"});
        }
        return ctx.tr("The contest has started.");
    }
    if (action == "end") {
        const bool is_over = service::end_contest(app, admin, managed).is_over(admin.now);
        return is_over ? ctx.tr("The contest is over.") : ctx.tr("The common time is over.");
    }
    if (action == "end-everyone") {
        service::end_for_everyone(app, admin, managed);
        return ctx.tr("The contest is over.");
    }
    if (action == "extend") {
        const auto extended = service::extend_contest(app, admin, managed, trimmed(request.field("extra")),
                                                      request.form.has("count_late"));
        return ctx.tr("The contest now ends {0}.", time_words({ctx.locale, admin.now, app.settings.time_zone},
                                                              extended.schedule.end(), extended.zone));
    }
    if (action == "thaw" || action == "freeze") {
        service::set_thawed(app, admin, managed, action == "thaw");
        return action == "thaw" ? ctx.tr("Everyone now sees the true board.") : ctx.tr("The board is frozen again.");
    }
    if (action == "open-sources" || action == "close-sources") {
        service::set_sources_open(app, admin, managed, action == "open-sources");
        return ctx.tr("The contest is saved.");
    }
    if (action == "add") {
        service::add_entrants(app, admin, managed, request.field("names"));
    } else if (action == "remove") {
        service::remove_entrant(app, admin, managed, request.field("name"));
    } else {
        service::set_entrant_status(app, admin, managed, request.field("name"), action);
    }
    return ctx.tr("The entrants are saved.");
}

Response manage_contest(Context& ctx, const Request& request) {
    const auto unchanged = check_version(ctx, request, [&] { return clock_facts(ctx, managed_contest(ctx, request)); });
    const auto again = [&](const std::string& error) { return management_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        const auto effect = previewed_effect(ctx, request, request.param("id"), [&] { perform_action(ctx, request); });
        if (!effect.is_null()) {
            return management_page(ctx, request, "", effect);
        }
        ctx.flash(perform_action(ctx, request));
        // The reveal ends by unfreezing, in front of the room.
        return http::see_other(request.field("action") == "thaw" ? contest_address(request.param("id"), "/scoreboard")
                                                                 : local_address(request.target));
    });
}

Response delete_managed_contest(Context& ctx, const Request& request) {
    service::delete_contest(ctx.app, ctx.viewer, managed_contest(ctx, request));
    ctx.flash(ctx.tr("The contest is deleted."));
    return http::see_other("/admin/contests");
}

Response download_contest_sources(Context& ctx, const Request& request) {
    const TemporaryDirectory folder{spool_folder(ctx.app)};
    const auto path = folder.path() / "sources.zip";
    service::export_sources(ctx.app, managed_contest(ctx, request).id, path);
    return http::file_content("application/zip", path).as_download(request.param("id") + "-sources.zip");
}

Response download_event_feed(Context& ctx, const Request& request) {
    auto feed = service::export_feed(ctx.app, ctx.viewer, request.param("id"));
    return http::content("application/x-ndjson", std::move(feed.text)).as_download(request.param("id") + ".ndjson");
}

Response start_preview(Context& ctx, const Request& request) {
    const auto contest = managed_contest(ctx, request);
    ctx.set_cookie("preview", contest.id, std::nullopt);
    return http::see_other(contest_address(contest.id));
}

Response end_preview(Context& ctx, const Request& /*request*/) {
    ctx.remove_cookie("preview");
    return http::see_other(ctx.here);
}

}  // namespace

Routes contest_management_routes() {
    return {{"GET", "/admin/contests", show_managed_contests, Access::staff},
            {"GET", "/admin/contests/{id}/manage", show_management, Access::staff},
            {"POST", "/admin/contests/{id}/manage", manage_contest, Access::staff},
            {"POST", "/admin/contests/{id}/delete", delete_managed_contest, Access::staff},
            {"GET", "/admin/contests/{id}/sources.zip", download_contest_sources, Access::staff, Credentials::session,
             Lane::jobs},
            {"GET", "/admin/contests/{id}/feed.ndjson", download_event_feed, Access::staff, Credentials::session,
             Lane::jobs},
            {"POST", "/admin/contests/{id}/preview", start_preview, Access::staff},
            {"POST", "/preview/end", end_preview, Access::user}};
}

}  // namespace gavel::web
