#include "web/core/page.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "judge/model/permissions.hpp"
#include "judge/service/accounts/drafts.hpp"
#include "support/json_line.hpp"
#include "support/strings.hpp"
#include "web/core/notices.hpp"
#include "web/http/syntax.hpp"
#include "web/view/assets.hpp"

namespace gavel::web {
namespace {

Data common_data(Context& ctx, bool has_visitor_form) {
    Data data{{"static", assets_root()},
              {"here", ctx.here},
              {"rendered_at", ctx.viewer.now.time_since_epoch().count()},
              {"site_zone", ctx.app.settings.time_zone},
              {"viewer", nullptr},
              {"form_version", ""},
              {"is_admin", may(ctx.viewer, Action::administer)}};
    if (const auto& user = ctx.viewer.user) {
        data["viewer"] = Data{{"name", user->name}, {"display_name", user->display_name}};
    }
    if (ctx.viewer.user || has_visitor_form) {
        data["csrf"] = ctx.csrf_token();
        data["once"] = ctx.once();
        data["sender"] = ctx.viewer.user ? ctx.owner() : "";
    }
    return data;
}

List locale_choices(Locale current) {
    List choices;
    for (const auto& info : locales) {
        choices.push_back(Data{{"tag", info.tag}, {"name", info.own_name}, {"current", info.locale == current}});
    }
    return choices;
}

// Such as the homework and the user in /homework/loops/students/mei.
std::vector<service::PageSubject> subjects_in(std::string_view path) {
    using Kind = service::PageSubject::Kind;
    static const std::map<std::string_view, Kind> kinds{{"homework", Kind::work},   {"contests", Kind::work},
                                                        {"contest", Kind::work},    {"problems", Kind::problem},
                                                        {"problem", Kind::problem}, {"classes", Kind::school_class},
                                                        {"users", Kind::user},      {"students", Kind::user}};
    std::vector<service::PageSubject> subjects;
    while (!path.empty()) {
        if (const auto kind = kinds.find(take_until(path, "/")); kind != kinds.end() && !path.empty()) {
            subjects.push_back({.kind = kind->second, .id = percent_decode(take_until(path, "/"))});
        }
    }
    return subjects;
}

// For draft_store.js.
std::string drafts_json(Context& ctx, const Page& page) {
    if (!ctx.viewer.user) {
        return "";
    }
    const std::string path = page.problem ? "/problems/" + *page.problem : ctx.here.substr(0, ctx.here.find('?'));
    // Code is deleted with its problem.
    const auto subjects = page.problem ? std::vector<service::PageSubject>{} : subjects_in(path);
    const auto drafts = service::drafts_on(ctx.app, ctx.viewer, path, page.problem, subjects);
    Data saved;
    for (const auto& [place, draft] : drafts.saved) {
        saved[place] = Data{{"at", draft.typed_at.time_since_epoch().count()}, {"text", draft.text}};
    }
    return json_line(Data{{"now", ctx.viewer.now.time_since_epoch().count()},
                          {"since", drafts.since.time_since_epoch().count()},
                          {"withheldBefore", drafts.withheld_before.time_since_epoch().count()},
                          {"page", path},
                          {"problem", page.problem.value_or("")},
                          {"exam", drafts.exam.value_or("")},
                          {"saved", std::move(saved)}});
}

std::string take_flash(Context& ctx) {
    auto message = ctx.cookie("notice");
    if (!message.empty()) {
        ctx.remove_cookie("notice");
    }
    return message;
}

}  // namespace

http::Response render_page(Context& ctx, const Page& page, const Data& data) {
    const auto common = common_data(ctx, page.has_visitor_form);
    ctx.announce_viewer();
    const auto& theme = ctx.cookie("theme");
    const auto outage = ctx.app.activity.outage();
    Data in_section;
    for (const std::string_view section : {"home", "problems", "classes", "contests", "submissions", "admin"}) {
        in_section[section] = section == page.section;
    }
    Data layout{{"title", page.title},
                {"banner", page.banner},
                {"owner", ctx.owner()},
                {"drafts", drafts_json(ctx, page)},
                {"history_entry", ctx.carries_password ? ctx.here : ""},
                {"previewing", ctx.viewer.user && ctx.viewer.role != role_of(ctx.user())},
                {"has_classes", ctx.viewer.user && !ctx.user().classes.empty()},
                {"in", std::move(in_section)},
                {"scripts", List(page.scripts.begin(), page.scripts.end())},
                {"live", page.live},
                {"refresh", page.refresh_without_script},
                {"wide", page.wide},
                {"language", tag_of(ctx.locale)},
                {"locales", locale_choices(ctx.locale)},
                {"light", theme == "light"},
                {"dark", theme == "dark"},
                {"automatic", theme != "light" && theme != "dark"},
                {"back", http::percent_encode(ctx.here, "/")},
                {"flash", take_flash(ctx)},
                {"notices", notices_html(ctx)},
                {"framing_work", ctx.framing_work},
                {"outage", outage.has_value()},
                {"storage_fails", ctx.app.activity.trouble(service::Part::storage) ||
                                      ctx.app.activity.trouble(service::Part::data_disk)},
                {"outage_reason", may(ctx.viewer, Action::see_faults) ? ctx.message(outage.value_or(Message{})) : ""}};
    layout["content"] = Template::named(page.name, ctx.locale).render(data, common);
    return http::content(http::html_type, Template::named("layout/page", ctx.locale).render(layout, common));
}

std::string render_fragment(Context& ctx, std::string_view name, const Data& data) {
    return Template::named(name, ctx.locale).render(data, common_data(ctx, false));
}

http::Response json_response(boost::json::value value) {
    return http::content("application/json", json_line(std::move(value)));
}

Data option_data(std::string_view value, std::string_view label, std::string_view chosen) {
    return {{"value", value}, {"label", label}, {"selected", value == chosen}};
}

}  // namespace gavel::web
