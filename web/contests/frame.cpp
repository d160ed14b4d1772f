#include "web/contests/frame.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "judge/model/permissions.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/directory.hpp"
#include "web/contests/display.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web {
namespace {

Data news_data(Context& ctx, const contest::Contest& contest) {
    constexpr std::size_t most_shown = 3;
    const Time now = ctx.viewer.now;
    const Time oldest = now < contest.schedule.end() ? Time{} : now - std::chrono::days{1};
    List items;
    int waiting = 0;
    for (const auto& item : service::list_clarifications(ctx.app, ctx.viewer, contest.id).value()) {
        waiting += may(ctx.viewer, Action::run_contests) && !item.answered_at ? 1 : 0;
        if (item.answered_at >= oldest && (item.is_public || !may(ctx.viewer, Action::run_contests)) &&
            items.size() < most_shown) {
            const auto position = contest.position_of(item.problem);
            items.push_back(Data{{"key", fmt::format("{}-{}", number(item.id),
                                                     item.answered_at.value_or(now).time_since_epoch().count())},
                                 {"label", position ? contest.problems[*position].label : ""},
                                 {"question", item.question},
                                 {"answer", item.answer}});
        }
    }
    return {
        {"items", std::move(items)}, {"waiting", waiting}, {"address", contest_address(contest.id, "/clarifications")}};
}

List contest_tabs(const Context& ctx, const ContestFrame& frame, std::string_view marked) {
    const auto& contest = frame.contest;
    List tabs;
    const auto add = [&](const std::string& address, std::string_view label) {
        tabs.push_back(Data{{"address", address},
                            {"label", ctx.tr(label)},
                            {"current", address == contest_address(contest.id, marked)}});
    };
    add(contest_address(contest.id), translatable("Overview"));
    add(contest_address(contest.id, "/scoreboard"), translatable("Scoreboard"));
    add(contest_address(contest.id, "/clarifications"), translatable("Clarifications"));
    const bool student = ctx.viewer.user && !may(ctx.viewer, Action::run_contests);
    add(http::with_query("/submissions", {{"contest", contest.id}, {"user", student ? ctx.user().name : ""}}),
        translatable("Submissions"));
    if (may(ctx.viewer, Action::run_contests) ||
        (service::is_settled(contest, ctx.viewer.now) && !frame.running_virtually)) {
        add(contest_address(contest.id, "/review"), translatable("Review"));
    }
    if (may(ctx.viewer, Action::run_contests)) {
        add(manage_address(contest.id), translatable("Manage"));
    }
    return tabs;
}

Data frame_data(Context& ctx, const ContestFrame& frame, std::string_view tab, bool with_reading) {
    return {{"contest", contest_data(ctx, frame.contest)},
            {"virtual", frame.running_virtually},
            {"clock", clock_data(ctx, frame.clock, with_reading)},
            {"tabs", contest_tabs(ctx, frame, tab)},
            {"news", news_data(ctx, frame.contest)}};
}

std::string frame_stream(const contest::Contest& contest, std::string_view tab) {
    return http::with_query(contest_address(contest.id, "/news"), {{"tab", std::string{tab}}});
}

}  // namespace

ContestFrame::ContestFrame(Context& ctx, std::string_view id)
    : contest{service::find_contest(ctx.app, ctx.viewer, id).value()},
      virtual_run{service::virtual_run_of(ctx.app, ctx.viewer, contest)},
      clock{contest.schedule} {
    if (virtual_run && virtual_run->is_live(ctx.viewer.now)) {
        running_virtually = true;
        clock.start = virtual_run->start;
    }
}

http::Response render_contest_page(Context& ctx, const ContestFrame& frame, std::string_view tab, Page page,
                                   Data data) {
    data["frame"] = frame_data(ctx, frame, tab, true);
    page.title = page.title.empty() ? frame.contest.title : page.title + " · " + frame.contest.title;
    page.section = "contests";
    page.scripts.emplace_back("contest");
    if (page.live.empty()) {
        page.live = frame_stream(frame.contest, tab);
    }
    return render_page(ctx, page, data);
}

http::Response live_contest_page(Context& ctx, std::string_view id, std::string_view tab, ContestRegions add) {
    // As slow as still shows a change within a second, since a crowd of streams pays for every look.
    constexpr std::chrono::milliseconds pace{750};
    const ContestId known = service::find_contest(ctx.app, ctx.viewer, id).value().id;
    // The frame alone does not change with submissions, which are most of what happens.
    auto topics = add ? std::vector{store::topic::contest(known)}
                      : std::vector{store::topic::contests, store::topic::clarifications(known)};
    auto render = [known, tab = std::string{tab}, add = std::move(add)](Context& now) {
        const ContestFrame frame{now, known};
        const auto data = frame_data(now, frame, tab, false);
        LiveView view;
        for (const std::string part : {"title", "clock", "tabs", "news"}) {
            view.regions["contest-" + part] = render_fragment(now, "contests/" + part, data);
        }
        for (const Time moment : {frame.clock.start, frame.clock.freeze_time(), frame.clock.end()}) {
            look_again_at(view, now, moment);
        }
        if (add) {
            add(now, frame, view);
        }
        return view;
    };
    return live_page(ctx, std::move(topics), std::move(render), pace);
}

void look_again_at(LiveView& view, const Context& ctx, Time moment) {
    if (moment > ctx.viewer.now) {
        view.again_within = std::min(view.again_within, moment - ctx.viewer.now);
    }
}

std::string contest_strip(Context& ctx, const std::optional<ContestId>& id, const ProblemId& problem) {
    if (!id || !service::find_contest(ctx.app, ctx.viewer, *id)) {
        return "";
    }
    const ContestFrame frame{ctx, *id};
    List problems;
    for (std::size_t i = 0; i < frame.contest.problems.size(); ++i) {
        if (const auto& each = frame.contest.problems[i].id; !each.empty()) {
            auto shown = contest_problem_data(ctx, frame.contest, i);
            shown["current"] = each == problem;
            problems.push_back(std::move(shown));
        }
    }
    auto data = frame_data(ctx, frame, "", true);
    data["problems"] = std::move(problems);
    data["stream"] = frame_stream(frame.contest, "");
    return render_fragment(ctx, "contests/strip", data);
}

std::optional<ProblemInContest> contest_around(Context& ctx, const ProblemId& problem,
                                               const std::optional<ContestId>& named) {
    const auto& viewer = ctx.viewer;
    const auto calendar = service::calendar_of(ctx.app);
    std::optional<ProblemInContest> found;
    for (const auto* contest : calendar->with_problem(problem)) {
        if (!service::may_see_contest(ctx.app, viewer, *contest) ||
            !service::may_see_contest_problems(viewer, *contest)) {
            continue;
        }
        const bool competing = viewer.user && (contest->schedule.is_live(viewer.now)
                                                   ? service::may_compete(ctx.app, *viewer.user, *contest)
                                                   : service::is_running_virtually(ctx.app, viewer, *contest));
        if (contest->id == named || (competing && !found)) {
            const auto position = std::ranges::find(contest->problems, problem, &contest::Problem::id);
            found = ProblemInContest{*contest, position->label, competing};
        }
    }
    return found;
}

}  // namespace gavel::web
