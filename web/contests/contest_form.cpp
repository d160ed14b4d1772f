// The one form that creates, edits and copies a contest, and the import of an event feed.
#include <algorithm>
#include <filesystem>
#include <set>
#include <vector>

#include "judge/model/dates.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/teams/teams.hpp"
#include "problems/names.hpp"
#include "web/admin/page.hpp"
#include "web/contests/display.hpp"
#include "web/contests/effect.hpp"
#include "web/contests/problem_picker.hpp"
#include "web/contests/routes.hpp"
#include "web/core/errors.hpp"
#include "web/core/setting_fields.hpp"

namespace gavel::web {
namespace {

enum class Purpose { create, edit, copy };

std::string mapping_field(const contest::Problem& problem) {
    return "problem-" + problem.label;
}

// What a browser would send for this contest.
Facts contest_facts(Context& ctx, const contest::Contest& contest) {
    Facts facts = setting_facts(ctx, service::contest_settings(), contest);
    facts.push_back({"entry", ctx.tr("Entrants"), {contest.open ? "open" : "closed"}});
    for (std::size_t i = 0; contest.has_ghosts && i < contest.problems.size(); ++i) {
        const auto& problem = contest.problems[i];
        facts.push_back({mapping_field(problem), problem.label, {problem.id}});
    }
    return facts;
}

service::ContestForm form_from(const http::Fields& typed, const contest::Contest& original) {
    std::string mapping;
    for (const auto& problem : original.problems) {
        if (const auto id = trimmed(typed.get(mapping_field(problem))); !id.empty()) {
            mapping += fmt::format("{}={},", problem.label, id);
        }
    }
    auto form = posted_settings(typed, service::contest_settings());
    form.problems = original.has_ghosts ? mapping : form.problems;
    form.hidden_copies = typed.all("hidden_copy");
    form.open = typed.get("entry") != "closed";
    return form;
}

Data check_box(std::string_view value, std::string_view label, const std::vector<std::string>& checked) {
    return {{"value", value}, {"label", label}, {"checked", std::ranges::find(checked, value) != checked.end()}};
}

// With those that are ticked though the viewer does not manage them, so that saving the form drops none.
List team_choices(Context& ctx, const http::Fields& typed) {
    auto ticked = typed.all("teams");
    List teams;
    for (const auto& team : service::managed_teams(ctx.app, ctx.viewer)) {
        teams.push_back(
            check_box(team.id, fmt::format("{} ({})", team.name, service::names_text(team.members)), ticked));
        std::erase(ticked, team.id);
    }
    for (const auto& id : ticked) {
        teams.push_back(check_box(id, id, ticked));
    }
    return teams;
}

// Every list of choices, with what `typed` has chosen.
Data form_choices(Context& ctx, const http::Fields& typed, const contest::Contest& original) {
    List mappings;
    for (std::size_t i = 0; original.has_ghosts && i < original.problems.size(); ++i) {
        const auto& problem = original.problems[i];
        Data mapping = contest_problem_data(ctx, original, i);
        mapping["title"] = problem.own_title;
        mapping["field"] = mapping_field(problem);
        mapping["value"] = typed.get(mapping_field(problem));
        mappings.push_back(std::move(mapping));
    }
    List classes;
    const auto chosen_classes = typed.all("class");
    for (const auto& each : service::list_classes(ctx.app, ctx.viewer)) {
        // One that shares a contest stays ticked, so that saving the form does not drop it.
        const bool offered =
            !each.archived || (!original.archived && std::ranges::count(original.classes, each.id) > 0);
        if (offered && may(ctx.viewer, Action::run_contests, each.id)) {
            classes.push_back(check_box(each.id, each.id, chosen_classes));
        }
    }
    const auto teams = team_choices(ctx, typed);
    return {{"has_teams", !teams.empty()},
            {"teams", teams},
            {"feedbacks", feedback_choices(ctx, typed.get("feedback"))},
            {"ghosts", original.has_ghosts},
            {"mappings", mappings},
            {"languages", language_choices(ctx, typed.all("language"))},
            {"has_classes", !classes.empty()},
            {"classes", classes}};
}

Response contest_form_page(Context& ctx, const Request& request, Purpose purpose, const contest::Contest& original,
                           const http::Fields& typed, const std::string& error,
                           const boost::json::value& effect = nullptr) {
    auto data = form_choices(ctx, typed, original);
    data["typed"] = typed_data(typed, service::contest_settings());
    data["id"] = typed.get("id");
    const auto heading = purpose == Purpose::create ? ctx.tr("New contest")
                         : purpose == Purpose::edit ? ctx.tr("Edit {0}", original.title)
                                                    : ctx.tr("Copy {0}", original.title);
    data["catalogue"] =
        problem_choices(ctx, purpose == Purpose::edit ? original : contest::Contest{}, typed.all("hidden_copy"));
    data["heading"] = heading;
    data["action"] = request.path();
    data["editing"] = purpose == Purpose::edit;
    data["back"] = purpose == Purpose::create ? "/admin/contests" : manage_address(original.id);
    data["ioi"] = typed.get("rules") == "ioi";
    data["oi"] = typed.get("rules") == "oi";
    data["effect"] = effect;
    data["form_version"] = purpose == Purpose::edit ? version_of(contest_facts(ctx, original)) : "";
    data["closed"] = typed.get("entry") == "closed";
    data["now"] =
        dates::format_time(std::chrono::floor<std::chrono::minutes>(ctx.viewer.now), ctx.app.settings.time_zone);
    data["error"] = error;
    return render_admin_page(ctx, "/admin/contests",
                             {.name = "contests/admin/form", .title = heading, .scripts = {"contest_form"}},
                             std::move(data));
}

std::string next_practice_title(Context& ctx, const std::vector<contest::Contest>& contests) {
    for (std::size_t number = 1;; ++number) {
        if (std::string title = ctx.tr("Practice {0}", number);
            std::ranges::count(contests, title, &contest::Contest::title) == 0) {
            return title;
        }
    }
}

// The typed id, or else a free one made from the title.
std::string new_contest_id(Context& ctx, const Request& request) {
    if (std::string typed{trimmed(request.field("id"))}; !typed.empty()) {
        return typed;
    }
    constexpr std::size_t longest_stem = 30;  // It leaves room for a number.
    const std::string stem = problems::id_from(trimmed(request.field("title"))).substr(0, longest_stem);
    const auto calendar = service::calendar_of(ctx.app);
    std::string id = stem;
    for (int number = 2; calendar->find(id) != nullptr; ++number) {
        id = fmt::format("{}-{}", stem, number);
    }
    return id;
}

// A weekly contest is mostly like the last one, so that one gives the defaults.
Response show_new_contest(Context& ctx, const Request& request) {
    const auto contests = service::list_contests(ctx.app, ctx.viewer);
    const auto last = std::ranges::find_if(contests, [&](const contest::Contest& contest) {
        return !contest.has_ghosts && contest.kind != contest::Kind::exam &&
               may(ctx.viewer, Action::run_contests, contest);
    });
    const contest::Contest usual{.schedule = {.duration = std::chrono::hours{3}, .freeze = std::chrono::minutes{30}}};
    auto fields = fields_of(contest_facts(ctx, last != contests.end() ? service::as_planned(*last) : usual));
    if (request.query.has("class")) {
        fields.set("class", request.query.get("class"));
        fields.set("entry", "closed");
        fields.remove("users");
        fields.remove("teams");
    }
    fields.set("title", next_practice_title(ctx, contests));
    fields.set("start", "+10m");
    fields.set("weight", "1");  // An exam must not inherit a training's 0.
    for (const auto* chosen_each_time : {"problems", "hide_problems", "publish_board"}) {
        fields.remove(chosen_each_time);
    }
    return contest_form_page(ctx, request, Purpose::create, {}, fields, "");
}

service::EditableContest requested_contest(Context& ctx, const Request& request) {
    return service::editable_contest(ctx.app, ctx.viewer, request.param("id"));
}

template <Purpose purpose>
Response show_contest_form(Context& ctx, const Request& request) {
    const contest::Contest original = requested_contest(ctx, request);
    auto fields = fields_of(contest_facts(ctx, purpose == Purpose::copy ? service::as_planned(original) : original));
    if (purpose == Purpose::copy) {
        fields.set("start", "+10m");
        fields.remove("publish_board");
    }
    return contest_form_page(ctx, request, purpose, original, fields, "");
}

template <Purpose purpose>
Response save_contest_form(Context& ctx, const Request& request) {
    const auto original =
        purpose == Purpose::create ? contest::Contest{} : contest::Contest{requested_contest(ctx, request)};
    const auto unchanged = check_version(ctx, request, [&] {
        return purpose == Purpose::edit ? contest_facts(ctx, requested_contest(ctx, request)) : Facts{};
    });
    const auto form = form_from(request.form, original);
    const std::string id = purpose == Purpose::edit ? original.id : new_contest_id(ctx, request);
    const auto save = [&] {
        purpose == Purpose::create ? service::create_contest(ctx.app, as_teacher(ctx.viewer), id, form)
        : purpose == Purpose::edit
            ? service::edit_contest(ctx.app, ctx.viewer, requested_contest(ctx, request), form)
            : service::copy_contest(ctx.app, ctx.viewer, requested_contest(ctx, request), id, form);
    };
    const auto again = [&](const std::string& error) {
        return contest_form_page(ctx, request, purpose, original, request.form, error);
    };
    return act_on_form(ctx, again, [&] {
        if (const auto effect = previewed_effect(ctx, request, id, save); !effect.is_null()) {
            return contest_form_page(ctx, request, purpose, original, request.form, "", effect);
        }
        save();
        ctx.flash(ctx.tr("The contest is saved."));
        return http::see_other(manage_address(id));
    });
}

}  // namespace

Routes contest_form_routes() {
    return {{"GET", "/admin/contests/new", show_new_contest, Access::staff},
            {"POST", "/admin/contests/new", save_contest_form<Purpose::create>, Access::staff},
            {"GET", "/admin/contests/{id}/edit", show_contest_form<Purpose::edit>, Access::staff},
            {"POST", "/admin/contests/{id}/edit", save_contest_form<Purpose::edit>, Access::staff},
            {"GET", "/admin/contests/{id}/copy", show_contest_form<Purpose::copy>, Access::staff},
            {"POST", "/admin/contests/{id}/copy", save_contest_form<Purpose::copy>, Access::staff}};
}

}  // namespace gavel::web
