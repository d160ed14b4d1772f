// The one form that creates, edits and copies a contest, and the import of an event feed.
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <vector>

#include "judge/contest/clock.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/service/contests/exchange.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "web/admin/page.hpp"
#include "web/contests/display.hpp"
#include "web/contests/routes.hpp"
#include "web/core/errors.hpp"
#include "web/pages/statement.hpp"

namespace gavel::web {
namespace {

enum class Purpose { create, edit, copy };

std::string mapping_field(const contest::Problem& problem) {
    return "problem-" + problem.label;
}

// The form as a browser would send it for this contest.
http::Fields fields_of(Context& ctx, const contest::Contest& contest) {
    const auto form = service::form_of(ctx.app, contest);
    http::Fields fields{{"title", contest.title},
                        {"start", form.start.value_or("")},
                        {"duration", form.duration.value_or("")},
                        {"freeze", form.freeze.value_or("")},
                        {"rules", form.rules.value_or("")},
                        {"penalty", form.penalty.value_or("")},
                        {"problems", form.problems.value_or("")},
                        {"users", form.users.value_or("")},
                        {"entry", contest.open ? "open" : "closed"}};
    for (const auto& language : contest.languages) {
        fields.add("language", language);
    }
    for (const auto& name : contest.classes) {
        fields.add("class", name);
    }
    for (const auto& problem : contest.problems) {
        fields.add(mapping_field(problem), problem.id);
    }
    return fields;
}

service::ContestForm form_from(const http::Fields& typed, const contest::Contest& original) {
    std::string mapping;
    for (const auto& problem : original.problems) {
        if (const auto id = http::trimmed(typed.get(mapping_field(problem))); !id.empty()) {
            mapping += fmt::format("{}={},", problem.label, id);
        }
    }
    return {.title = typed.get("title"),
            .start = typed.get("start"),
            .duration = typed.get("duration"),
            .freeze = typed.get("freeze"),
            .rules = typed.get("rules"),
            .penalty = typed.get("penalty"),
            .problems = original.has_ghosts ? mapping : typed.get("problems"),
            .languages = fmt::to_string(fmt::join(typed.all("language"), ",")),
            .users = typed.get("users"),
            .classes = fmt::to_string(fmt::join(typed.all("class"), "\n")),
            .open = typed.get("entry") != "closed",
            .hide_problems = typed.has("hide_problems")};
}

Data check_box(std::string_view value, std::string_view label, const std::vector<std::string>& checked) {
    return {{"value", value}, {"label", label}, {"checked", std::ranges::find(checked, value) != checked.end()}};
}

// Every list of choices, with what `typed` has chosen.
Data form_choices(Context& ctx, const http::Fields& typed, const contest::Contest& original) {
    List catalogue;
    for (const auto& [problem, progress] : service::list_problems(ctx.app, ctx.viewer)) {
        catalogue.push_back(
            Data{{"id", problem.id}, {"title", title_of(problem, ctx.locale)}, {"hidden", problem.hidden}});
    }
    List mappings;
    for (std::size_t i = 0; original.has_ghosts && i < original.problems.size(); ++i) {
        const auto& problem = original.problems[i];
        mappings.push_back(Data{{"label", problem.label},
                                {"hue", hue_of(i)},
                                {"title", problem.own_title},
                                {"field", mapping_field(problem)},
                                {"value", typed.get(mapping_field(problem))}});
    }
    List languages;
    const auto chosen_languages = typed.all("language");
    for (const auto& language : ctx.app.languages) {
        languages.push_back(check_box(language.id, language.name, chosen_languages));
    }
    const auto known = service::list_classes(ctx.app);
    std::set<std::string> names{known.begin(), known.end()};
    names.insert(original.classes.begin(), original.classes.end());
    List classes;
    const auto chosen_classes = typed.all("class");
    for (const auto& name : names) {
        classes.push_back(check_box(name, name, chosen_classes));
    }
    return {{"catalogue", catalogue}, {"ghosts", original.has_ghosts},   {"mappings", mappings},
            {"languages", languages}, {"has_classes", !classes.empty()}, {"classes", classes}};
}

Response contest_form_page(Context& ctx, const Request& request, Purpose purpose, const contest::Contest& original,
                           const http::Fields& typed, const std::string& error) {
    auto data = form_choices(ctx, typed, original);
    for (const auto* name : {"id", "title", "start", "duration", "freeze", "penalty", "problems", "users"}) {
        data[name] = typed.get(name);
    }
    const auto heading = purpose == Purpose::create ? ctx.tr("New contest")
                         : purpose == Purpose::edit ? ctx.tr("Edit {0}", original.title)
                                                    : ctx.tr("Copy {0}", original.title);
    data["heading"] = heading;
    data["action"] = request.path();
    data["editing"] = purpose == Purpose::edit;
    data["back"] = purpose == Purpose::create ? "/admin/contests" : manage_address(original.id);
    data["ioi"] = typed.get("rules") == "ioi";
    data["closed"] = typed.get("entry") == "closed";
    data["hide_problems"] = typed.has("hide_problems");
    data["now"] =
        contest::format_time(std::chrono::floor<std::chrono::minutes>(ctx.viewer.now), ctx.app.settings.time_zone);
    data["error"] = error;
    return render_admin_page(ctx, "/admin/contests",
                             {.name = "contests/admin/form", .title = heading, .scripts = {"contest_form"}},
                             std::move(data));
}

std::size_t next_practice_number(const std::vector<contest::Contest>& contests) {
    std::size_t number = 1;
    while (std::ranges::find(contests, fmt::format("practice-{}", number), &contest::Contest::id) != contests.end()) {
        ++number;
    }
    return number;
}

// A weekly contest is mostly like the last one, so that one gives the defaults.
Response show_new_contest(Context& ctx, const Request& request) {
    const auto contests = service::list_contests(ctx.app, ctx.viewer);
    const auto last = std::ranges::find(contests, false, &contest::Contest::has_ghosts);
    const contest::Contest usual{.schedule = {.duration = std::chrono::hours{3}, .freeze = std::chrono::minutes{30}}};
    auto fields = fields_of(ctx, last != contests.end() ? *last : usual);
    const auto number = next_practice_number(contests);
    fields.set("id", fmt::format("practice-{}", number));
    fields.set("title", ctx.tr("Practice {0}", number));
    fields.set("start", "+10m");
    fields.remove("problems");
    return contest_form_page(ctx, request, Purpose::create, {}, fields, "");
}

contest::Contest requested_contest(Context& ctx, const Request& request) {
    return service::find_contest(ctx.app, ctx.viewer, request.param("id")).value();
}

template <Purpose purpose>
Response show_contest_form(Context& ctx, const Request& request) {
    const auto original = requested_contest(ctx, request);
    auto fields = fields_of(ctx, original);
    if (purpose == Purpose::copy) {
        fields.set("id", fmt::format("practice-{}", next_practice_number(service::list_contests(ctx.app, ctx.viewer))));
        fields.set("start", "+10m");
    }
    return contest_form_page(ctx, request, purpose, original, fields, "");
}

template <Purpose purpose>
Response save_contest_form(Context& ctx, const Request& request) {
    const auto original = purpose == Purpose::create ? contest::Contest{} : requested_contest(ctx, request);
    const auto form = form_from(request.form, original);
    const auto id = http::trimmed(request.field("id"));
    const auto saved = purpose == Purpose::create ? service::create_contest(ctx.app, ctx.viewer, id, form)
                       : purpose == Purpose::edit ? service::edit_contest(ctx.app, ctx.viewer, original.id, form)
                                                  : service::copy_contest(ctx.app, ctx.viewer, original.id, id, form);
    if (!saved) {
        return refused(contest_form_page(ctx, request, purpose, original, request.form, ctx.message(saved.error())),
                       saved.error());
    }
    ctx.flash(ctx.tr("The contest is saved."));
    return http::see_other(manage_address(saved->id));
}

Response feed_import_page(Context& ctx, const http::Fields& typed, const std::string& error,
                          boost::json::value imported = nullptr) {
    return render_admin_page(
        ctx, "/admin/contests", {.name = "contests/admin/import", .title = ctx.tr("Import a contest")},
        {{"id", typed.get("id")}, {"start", typed.get("start")}, {"error", error}, {"imported", std::move(imported)}});
}

Response show_feed_import(Context& ctx, const Request& /*request*/) {
    return feed_import_page(ctx, {}, "");
}

OrRefusal<service::FeedImport> import_uploaded_feed(Context& ctx, const Request& request) {
    const auto* file = request.upload("file");
    if (file == nullptr) {
        return refuse(Refusal::Kind::invalid, "Choose the file of an event feed.");
    }
    const std::string id{http::trimmed(request.field("id"))};
    const std::string start{http::trimmed(request.field("start"))};
    return service::import_contest(
        ctx.app, ctx.viewer, id.empty() ? std::filesystem::path{file->filename}.stem().string() : id,
        read_file(file->path), {.start = start.empty() ? std::nullopt : std::optional{start}});
}

Response import_feed(Context& ctx, const Request& request) {
    const auto imported = import_uploaded_feed(ctx, request);
    if (!imported) {
        return refused(feed_import_page(ctx, request.form, ctx.message(imported.error())), imported.error());
    }
    return feed_import_page(ctx, {}, "",
                            Data{{"contest", contest_data(ctx, imported->contest)},
                                 {"teams", imported->teams},
                                 {"submissions", imported->submissions},
                                 {"warnings", List(imported->warnings.begin(), imported->warnings.end())}});
}

}  // namespace

Routes contest_form_routes() {
    return {
        {"GET", "/admin/contests/new", show_new_contest},
        {"POST", "/admin/contests/new", save_contest_form<Purpose::create>},
        {"GET", "/admin/contests/{id}/edit", show_contest_form<Purpose::edit>},
        {"POST", "/admin/contests/{id}/edit", save_contest_form<Purpose::edit>},
        {"GET", "/admin/contests/{id}/copy", show_contest_form<Purpose::copy>},
        {"POST", "/admin/contests/{id}/copy", save_contest_form<Purpose::copy>},
        {"GET", "/admin/contests/import", show_feed_import},
        {"POST", "/admin/contests/import", import_feed, Access::admin, Credentials::session, Lane::jobs, Body::upload}};
}

}  // namespace gavel::web
