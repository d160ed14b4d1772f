#include "web/contests/frame.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "judge/model/permissions.hpp"
#include "judge/service/access.hpp"
#include "judge/service/classes/homework.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/service/contests/notices.hpp"
#include "web/contests/display.hpp"
#include "web/core/notices.hpp"
#include "web/http/syntax.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

List contest_tabs(const Context& ctx, const ContestFrame& frame, std::string_view marked) {
    const auto& contest = frame.contest;
    List tabs;
    const auto add = [&](const std::string& address, std::string_view label) {
        tabs.push_back(Data{{"address", address},
                            {"label", ctx.tr(label)},
                            {"current", address == contest_address(contest.id, marked)}});
    };
    add(contest_address(contest.id), translatable("Overview"));
    if (frame.rights.board) {
        add(contest_address(contest.id, "/scoreboard"), translatable("Scoreboard"));
        add(contest_address(contest.id, "/clarifications"),
            contest.kind == contest::Kind::exam ? translatable("Questions") : translatable("Clarifications"));
    }
    if (frame.rights.participation) {
        const bool only_own = !frame.rights.all_work && frame.team.id.empty();
        add(http::with_query("/submissions", {{"contest", contest.id}, {"user", only_own ? ctx.user().name : ""}}),
            translatable("Submissions"));
    }
    if (frame.rights.all_work &&
        (!contest.classes.empty() || contest.kind == contest::Kind::exam || marked == "/grades")) {
        add(contest_address(contest.id, "/grades"), translatable("Grades"));
    }
    if (frame.rights.all_work) {
        add(contest_address(contest.id, "/help"), translatable("Who needs help"));
    }
    if (frame.rights.review) {
        add(contest_address(contest.id, "/review"), translatable("Review"));
    }
    if (may(ctx.viewer, Action::run_contests, contest)) {
        add(manage_address(contest.id), translatable("Manage"));
    }
    return tabs;
}

Data frame_data(Context& ctx, const ContestFrame& frame, std::string_view tab, bool with_reading) {
    return {{"contest", own_contest_data(ctx, frame)},
            {"virtual", frame.running_virtually},
            {"now", ctx.viewer.now.time_since_epoch().count()},
            {"clock", clock_data(ctx, frame.clock, with_reading)},
            {"tabs", contest_tabs(ctx, frame, tab)},
            {"news", news_data(ctx, frame.contest)}};
}

contest::Contest framed_contest(Context& ctx, std::string_view id) {
    try {
        return service::find_contest(ctx.app, ctx.viewer, id);
    } catch (const Refused&) {
        if (!ctx.viewer.user && unless_refused([&] { return service::find_contest(ctx.app, the_judge(), id); })) {
            throw Refused{refuse(Refusal::Kind::unauthenticated, "Log in first.")};
        }
        throw;
    }
}

List strip_problems(const Context& ctx, const contest::Contest& contest, const ProblemId& current) {
    List problems;
    for (std::size_t i = 0; i < contest.problems.size(); ++i) {
        if (const auto& each = contest.problems[i].id; !each.empty()) {
            auto shown = contest_problem_data(ctx, contest, i);
            shown["current"] = each == current;
            problems.push_back(std::move(shown));
        }
    }
    return problems;
}

std::string homework_strip(Context& ctx, const ContestId& id, const ProblemId& problem) {
    const auto homework = unless_refused([&] { return service::find_homework(ctx.app, ctx.viewer, id); });
    if (!homework) {
        return "";
    }
    ctx.framing_work = homework->id;
    const auto terms = service::terms_of(ctx.app, ctx.viewer, *homework);
    return render_fragment(ctx, "contests/homework_strip",
                           {{"id", homework->id},
                            {"title", homework->title},
                            {"news", news_data(ctx, *homework)},
                            {"problems", strip_problems(ctx, *homework, problem)},
                            {"past_due", ctx.viewer.now >= homework->due(terms)},
                            {"closed", ctx.viewer.now >= homework->closes(terms)},
                            {"due", homework->is_ladder() ? "" : time_data(homework->due(terms), homework->zone)}});
}

// When the results come out, for one whose time is over and who waits for others' extra time or sittings. Else empty.
boost::json::value results_held_until(Context& ctx, const contest::Contest& work) {
    const Time now = ctx.viewer.now;
    const bool waits =
        !work.is_over(now) && now >= work.closes() && now >= work.closes(service::terms_of(ctx.app, ctx.viewer, work));
    return waits ? time_data(work.last_moment(), work.zone) : "";
}

std::string frame_stream(const contest::Contest& contest, std::string_view tab) {
    return http::with_query(contest_address(contest.id, "/news"), {{"tab", std::string{tab}}});
}

}  // namespace

Data own_contest_data(Context& ctx, const ContestFrame& frame) {
    const auto& work = frame.contest;
    auto data = contest_data(ctx, work);
    if (!frame.rights.all_work && !frame.running_virtually) {
        const auto extra = service::terms_of(ctx.app, ctx.viewer, work).extra_time;
        data["start"] = time_data(frame.clock.start, work.zone);
        data["length"] = length_text(ctx, work.has_own_clocks() ? work.own_time + extra : frame.clock.duration);
    }
    return data;
}

Data news_data(Context& ctx, const contest::Contest& contest) {
    const Time now = ctx.viewer.now;
    const Time oldest = service::takes_questions(contest, now) ? Time{} : now - std::chrono::days{1};
    const bool answers = may(ctx.viewer, Action::answer, contest);
    List items;
    int waiting = 0;
    for (const auto& item : service::list_clarifications(ctx.app, ctx.viewer, contest.id)) {
        waiting += answers && !item.answered_at ? 1 : 0;
        if (item.answered_at >= oldest && (item.is_public || !answers) &&
            items.size() < service::most_notices_of_a_kind) {
            items.push_back(news_item_data(ctx, contest, item));
        }
    }
    List sightings;
    if (answers && contest.kind == contest::Kind::exam) {
        for (const auto& seen : service::second_addresses(ctx.app, contest)) {
            sightings.push_back(Data{{"name", seen.display_name},
                                     {"id", seen.name},
                                     {"from", seen.address},
                                     {"since", time_data(seen.first_at, contest.zone)}});
        }
    }
    return {{"has_sightings", !sightings.empty()},
            {"sightings", sightings},
            {"items", std::move(items)},
            {"waiting", waiting},
            {"held_until", answers ? "" : results_held_until(ctx, contest)},
            {"address", work_address(contest, "/clarifications")}};
}

ContestFrame::ContestFrame(Context& ctx, std::string_view id)
    : contest{framed_contest(ctx, id)},
      virtual_run{service::virtual_run_of(ctx.app, ctx.viewer, contest)},
      running_virtually{virtual_run && virtual_run->is_live(ctx.viewer.now)},
      rights{service::rights_to(ctx.app, ctx.viewer, contest)},
      clock{service::clock_of(ctx.app, ctx.viewer, contest)},
      team{service::team_in(ctx.app, ctx.viewer, contest).value_or(service::TeamName{})} {}

http::Response render_contest_page(Context& ctx, const ContestFrame& frame, std::string_view tab, Page page,
                                   Data data) {
    data["frame"] = frame_data(ctx, frame, tab, true);
    page.title = page.title.empty() ? frame.contest.title : page.title + " · " + frame.contest.title;
    page.section = "contests";
    ctx.framing_work = frame.contest.id;
    page.scripts.emplace_back("contest");
    if (page.live.empty()) {
        page.live = frame_stream(frame.contest, tab);
    }
    return render_page(ctx, page, data);
}

http::Response live_contest_page(Context& ctx, std::string_view id, std::string_view tab, ContestRegions add) {
    // As slow as still shows a change within a second, since a crowd of streams pays for every look.
    constexpr std::chrono::milliseconds pace{750};
    const ContestId known = service::find_contest(ctx.app, ctx.viewer, id).id;
    // The frame alone does not change with submissions, which are most of what happens.
    auto topics = add ? std::vector{store::topic::contest(known)}
                      : std::vector{store::topic::contests, store::topic::clarifications(known)};
    auto render = [known, tab = std::string{tab}, add = std::move(add), sent_clock = Data{}](Context& now) mutable {
        const ContestFrame frame{now, known};
        const auto data = frame_data(now, frame, tab, false);
        LiveView view;
        // The browser keeps the reading up, so the clock is sent only when it is another clock.
        if (const auto& clock = data.at("clock").as_object(); std::exchange(sent_clock, clock) != clock) {
            view.regions["contest-clock"] = render_fragment(
                now, "contests/clock", {{"clock", clock_data(now, frame.clock)}, {"virtual", frame.running_virtually}});
        }
        for (const std::string part : {"title", "tabs", "news"}) {
            view.regions["contest-" + part] = render_fragment(now, "contests/" + part, data);
        }
        for (const Time moment : {frame.clock.start, frame.clock.freeze_time(), frame.clock.end(),
                                  frame.contest.schedule.end(), frame.contest.last_moment()}) {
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
    if (!id || !unless_refused([&] { return service::find_contest(ctx.app, ctx.viewer, *id); })) {
        return id ? homework_strip(ctx, *id, problem) : "";
    }
    const ContestFrame frame{ctx, *id};
    auto data = frame_data(ctx, frame, "", true);
    ctx.framing_work = frame.contest.id;
    data["problems"] = strip_problems(ctx, frame.contest, problem);
    data["stream"] = frame_stream(frame.contest, "");
    return render_fragment(ctx, "contests/strip", data);
}

std::optional<ProblemInContest> contest_around(Context& ctx, const ProblemId& problem,
                                               const std::optional<ContestId>& named) {
    const auto& viewer = ctx.viewer;
    const auto calendar = service::calendar_of(ctx.app);
    std::optional<ProblemInContest> found;
    for (const auto* contest : calendar->with_problem(problem)) {
        if (!service::rights_to(ctx.app, viewer, *contest).titles) {
            continue;
        }
        const bool competing =
            viewer.user &&
            ((contest->is_homework() ? contest->schedule.is_live(viewer.now) : contest->is_under_way(viewer.now))
                 ? service::may_compete(ctx.app, *viewer.user, *contest)
                 : service::is_running_virtually(ctx.app, viewer, *contest));
        // A contest has a clock and rules that the page must show, whatever homework shares the problem.
        const bool outranks = !found || (found->contest.is_ladder() && found->contest.id != named) ||
                              (found->contest.is_homework() && !contest->is_homework());
        const bool outranked = found && found->competing && !found->contest.is_homework() && contest->is_homework();
        if ((contest->id == named && !outranked) || (competing && outranks)) {
            const auto position = std::ranges::find(contest->problems, problem, &contest::Problem::id);
            found = ProblemInContest{*contest, position->label, competing};
        }
    }
    return found;
}

}  // namespace gavel::web
