// The list of contests, a contest's own page, and virtual runs.
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <vector>

#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/problem_list.hpp"
#include "judge/service/teams/forming.hpp"
#include "web/classes/display.hpp"
#include "web/contests/display.hpp"
#include "web/contests/frame.hpp"
#include "web/contests/paging.hpp"
#include "web/contests/routes.hpp"
#include "web/contests/special_times.hpp"
#include "web/pages/results.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// Those that are not over, with the viewer's virtual runs if asked; the earliest first.
List contest_cards(Context& ctx, const std::vector<contest::Contest>& contests, bool with_virtual_runs) {
    List cards;
    for (const auto& contest : contests | std::views::reverse) {
        if (!contest.is_over(ctx.viewer.now) ||
            (with_virtual_runs && service::is_running_virtually(ctx.app, ctx.viewer, contest))) {
            const ContestFrame frame{ctx, contest.id};
            cards.push_back(Data{{"contest", own_contest_data(ctx, frame)},
                                 {"clock", clock_data(ctx, frame.clock)},
                                 {"virtual", frame.running_virtually}});
        }
    }
    return cards;
}

List inviting_teams(Context& ctx) {
    List names;
    for (const auto& team : service::own_teams(ctx.app, ctx.viewer)) {
        if (team.has_invited(ctx.user().id)) {
            names.push_back(Data{{"team", team.name}});
        }
    }
    return names;
}

Response show_contests(Context& ctx, const Request& request) {
    auto contests = service::list_contests(ctx.app, ctx.viewer);
    const auto cards = contest_cards(ctx, contests, service::has_unfinished_virtual_run(ctx.app, ctx.viewer));
    std::erase_if(contests, [&](const auto& contest) { return !contest.is_over(ctx.viewer.now); });
    constexpr std::size_t past_per_page = 10;
    const Paging paging{request.query, contests.size(), past_per_page};
    List past;
    for (const auto& contest : paging.of(contests)) {
        past.push_back(contest_data(ctx, contest));
    }
    return render_page(
        ctx, {.name = "contests/list", .title = ctx.tr("Contests"), .section = "contests", .scripts = {"contest"}},
        {{"may_create", may_somewhere(ctx.viewer, Action::run_contests)},
         {"invitations", inviting_teams(ctx)},
         {"cards", cards},
         {"has_past", !past.empty()},
         {"past", past},
         {"pager", paging.data("/contests", {})}});
}

// Null for a problem that the viewer has not tried.
boost::json::value own_status(const Context& ctx, const contest::Cell& cell, contest::Rules rules, double most) {
    const auto badge = [&](std::string_view style, const std::string& text) {
        return Data{{"style", style}, {"text", text}, {"tries", cell.tries > 0 ? tries_text(ctx, cell.tries) : ""}};
    };
    const bool scored = rules != contest::Rules::icpc;
    const auto points = points_text(ctx, cell.score, most);
    if (cell.solved_at) {
        return badge("good icon-check", scored ? points : ctx.tr("Solved at minute {0}", minute_of(*cell.solved_at)));
    }
    if (cell.upsolved) {
        return badge("accent icon-check", ctx.tr("Upsolved"));
    }
    if (cell.pending > 0) {
        return badge("accent icon-dots", ctx.tr("Pending"));
    }
    if (cell.upsolved_score > 0) {
        return badge("warn", points + " → " + points_text(ctx, cell.upsolved_score, most));
    }
    if (cell.tries == 0) {
        return nullptr;
    }
    return scored ? badge("warn", points) : badge("bad icon-cross", ctx.tr("Not solved"));
}

List overview_problems(const Context& ctx, const service::ContestView& view) {
    List problems;
    for (std::size_t i = 0; i < view.problems.size(); ++i) {
        const auto& problem = view.problems[i];
        auto data = contest_problem_data(ctx, view.contest, i);
        data["available"] = problem.available;
        data["status"] =
            own_status(ctx, problem.mine, view.contest.rules, service::max_score_of(ctx.app, problem.problem));
        data["solves"] = problem.everyone.solves;
        data["all_tries"] = problem.everyone.tries + problem.everyone.pending;
        problems.push_back(std::move(data));
    }
    return problems;
}

// Those for which the viewer can start a virtual run, with the one that she played for chosen.
List runnable_teams(Context& ctx, const ContestFrame& frame) {
    List teams;
    for (const auto& team : service::own_teams(ctx.app, ctx.viewer)) {
        if (team.has_member(ctx.user().id)) {
            teams.push_back(option_data(team.id, team.name, frame.team.id));
        }
    }
    return teams;
}

// Null unless the teacher has decided something about the viewer's grade, and the results are out.
boost::json::value teachers_word(const Context& ctx, const service::ContestView& view) {
    const auto& terms = view.terms;
    if (!service::is_settled(view.contest, ctx.viewer.now) || !(terms.grade || terms.excused || !terms.note.empty())) {
        return nullptr;
    }
    return Data{{"grade", terms.grade && !terms.excused ? grade_text(terms.grade) : ""},
                {"excused", terms.excused},
                {"note", terms.note}};
}

List earlier_runs(Context& ctx, const contest::Contest& contest) {
    const auto runs = service::virtual_runs_of(ctx.app, ctx.viewer, contest);
    List earlier;
    for (std::size_t back = 1; back < runs.size(); ++back) {
        earlier.push_back(Data{{"back", back}, {"started", time_data(runs[back].start, contest.zone)}});
    }
    return earlier;
}

Data overview_data(Context& ctx, const ContestFrame& frame) {
    const auto view = service::view_contest(ctx.app, ctx.viewer, frame.contest.id);
    const auto& contest = view.contest;
    std::vector<std::string> languages;
    languages.reserve(contest.languages.size());
    for (const auto& id : contest.languages) {
        languages.push_back(language_name(ctx, id));
    }
    const bool over = view.phase == contest::Phase::ended;
    const auto teams = view.may_start_virtual ? runnable_teams(ctx, frame) : List{};
    return {
        {"contest", contest_data(ctx, contest)},
        {"has_problems", !view.problems.empty() && !view.may_open},
        {"withheld", !view.rights.titles && ctx.viewer.now >= view.clock.start},
        {"may_open", view.may_open},
        {"own_length", length_text(ctx, contest.own_time + view.terms.extra_time)},
        {"special", special_time_data(ctx, over || frame.running_virtually ? contest::Terms{} : view.terms)},
        {"from_teacher", teachers_word(ctx, view)},
        {"problems", overview_problems(ctx, view)},
        {"scheduled", view.phase == contest::Phase::scheduled},
        {"over", over},
        {"starts", time_data(view.clock.start, contest.zone)},
        {"freezes", view.clock.freeze > contest::Duration{} ? time_data(view.clock.freeze_time(), contest.zone) : ""},
        {"ends", time_data(view.clock.end(), contest.zone)},
        {"penalty", contest.penalty.count()},
        {"languages", fmt::to_string(fmt::join(languages, ", "))},
        {"watching", ctx.viewer.user && !view.competing && !over && !frame.running_virtually},
        {"unofficial", view.status == contest::EntrantStatus::unofficial},
        {"disqualified", view.status == contest::EntrantStatus::disqualified},
        {"sources_open", contest.sources_open && view.rights.participation && contest.is_over(ctx.viewer.now)},
        {"may_start_virtual", view.may_start_virtual},
        {"team", frame.team.name},
        {"has_teams", !teams.empty()},
        {"teams", teams},
        {"running_virtually", frame.running_virtually},
        {"earlier_runs", earlier_runs(ctx, contest)},
        {"has_run", view.virtual_run.has_value()}};
}

Response show_contest(Context& ctx, const Request& request) {
    const ContestFrame frame{ctx, request.param("id")};
    return render_contest_page(ctx, frame, "",
                               {.name = "contests/show",
                                .live = contest_address(frame.contest.id, "/events"),
                                .refresh_without_script = ctx.viewer.now < frame.clock.start},
                               overview_data(ctx, frame));
}

Response follow_contest(Context& ctx, const Request& request) {
    return live_contest_page(ctx, request.param("id"), "", [](Context& now, const ContestFrame& frame, LiveView& view) {
        view.regions["overview"] = render_fragment(now, "contests/overview", overview_data(now, frame));
    });
}

Response follow_contest_news(Context& ctx, const Request& request) {
    return live_contest_page(ctx, request.param("id"), request.query.get("tab"));
}

Response open_own_time(Context& ctx, const Request& request) {
    service::open_contest(ctx.app, ctx.viewer, request.param("id"));
    return http::see_other(contest_address(request.param("id")));
}

Response start_or_stop_virtual_run(Context& ctx, const Request& request) {
    const auto& id = request.param("id");
    if (request.field("run") == "stop") {
        service::stop_virtual_run(ctx.app, ctx.viewer, id);
        return http::see_other(contest_address(id, "/scoreboard?view=virtual"));
    }
    service::start_virtual_run(ctx.app, ctx.viewer, id, request.field("team"));
    return http::see_other(contest_address(id));
}

}  // namespace

std::string current_contests(Context& ctx) {
    constexpr std::size_t most_cards = 3;
    auto cards = contest_cards(ctx, service::list_contests(ctx.app, ctx.viewer), false);
    cards.resize(std::min(cards.size(), most_cards));
    return cards.empty() ? "" : render_fragment(ctx, "contests/current", {{"cards", cards}});
}

Routes contest_overview_routes() {
    return {{"GET", "/contests", show_contests, Access::anyone},
            {"GET", "/contests/{id}", show_contest, Access::anyone},
            {"GET", "/contests/{id}/events", follow_contest, Access::anyone},
            {"GET", "/contests/{id}/news", follow_contest_news, Access::anyone},
            {"POST", "/contests/{id}/open", open_own_time, Access::user},
            {"POST", "/contests/{id}/virtual", start_or_stop_virtual_run, Access::user}};
}

}  // namespace gavel::web
