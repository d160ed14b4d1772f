#include "web/contests/display.hpp"

#include <boost/describe/enum_to_string.hpp>
#include <fmt/ranges.h>

#include <chrono>
#include <vector>

#include "judge/contest/colour.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "web/core/page.hpp"
#include "web/pages/statement.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

std::string countdown_text(const Context& ctx, contest::Duration left) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(left);
    const auto days = std::chrono::floor<std::chrono::days>(seconds);
    const std::chrono::hh_mm_ss rest{seconds - days};
    return days.count() > 0
               ? ctx.tr("{0} d {1} h", days.count(), rest.hours().count())
               : fmt::format("{}:{:02}:{:02}", rest.hours().count(), rest.minutes().count(), rest.seconds().count());
}

std::string_view phase_name(contest::Phase phase) {
    switch (phase) {
        case contest::Phase::scheduled:
            return translatable("Starts in");
        case contest::Phase::running:
            return translatable("Time left");
        case contest::Phase::frozen:
            return translatable("Frozen · time left");
        case contest::Phase::ended:
            break;
    }
    return translatable("Ended");
}

}  // namespace

std::string contest_address(std::string_view id, std::string_view rest) {
    return fmt::format("/contests/{}{}", id, rest);
}

std::string homework_address(std::string_view id, std::string_view rest) {
    return fmt::format("/homework/{}{}", id, rest);
}

std::string work_address(const contest::Contest& work, std::string_view rest) {
    return work.is_homework() ? homework_address(work.id, rest) : contest_address(work.id, rest);
}

std::string manage_address(std::string_view id) {
    return fmt::format("/admin/contests/{}/manage", id);
}

long minute_of(contest::Duration moment) {
    return std::chrono::floor<std::chrono::minutes>(moment).count();
}

std::string length_text(const Context& ctx, contest::Duration length) {
    const auto days = std::chrono::floor<std::chrono::days>(length);
    const std::chrono::hh_mm_ss rest{length - days};
    std::vector<std::string> parts;
    const auto add = [&](std::string_view unit, long count) {
        if (count > 0) {
            parts.push_back(ctx.tr(unit, count));
        }
    };
    add(days.count() == 1 ? translatable("{0} day") : translatable("{0} days"), days.count());
    add(translatable("{0} h"), rest.hours().count());
    add(translatable("{0} min"), rest.minutes().count());
    add(translatable("{0} s"), rest.seconds().count());
    return parts.empty() ? "0" : fmt::to_string(fmt::join(parts, " "));
}

std::string points_text(const Context& ctx, double score, double most) {
    return ctx.tr("{0} of {1}", score_text(score), score_text(most));
}

std::string tries_text(const Context& ctx, int tries) {
    return tries == 1 ? ctx.tr("1 try") : ctx.tr("{0} tries", tries);
}

Data clock_data(const Context& ctx, const contest::Schedule& clock, bool with_reading) {
    const Time now = ctx.viewer.now;
    const auto phase = clock.phase(now);
    const Time target = phase == contest::Phase::scheduled ? clock.start : clock.end();
    const bool counting = phase != contest::Phase::ended;
    return {{"phase", boost::describe::enum_to_string(phase, "")},
            {"caption", ctx.tr(phase_name(phase))},
            {"counting", counting},
            {"target", target.time_since_epoch().count()},
            {"length", clock.is_live(now) ? clock.duration.count() : 0},
            {"now", with_reading ? now.time_since_epoch().count() : 0},
            {"reading", with_reading && counting ? countdown_text(ctx, target - now) : ""}};
}

Data contest_data(const Context& ctx, const contest::Contest& contest) {
    return {{"id", contest.id},
            {"title", contest.title},
            {"address", contest_address(contest.id)},
            {"start", time_data(contest.schedule.start, contest.zone)},
            {"length", length_text(ctx, contest.schedule.duration)},
            {"icpc", contest.rules == contest::Rules::icpc},
            {"oi", contest.rules == contest::Rules::oi},
            {"exam", contest.kind == contest::Kind::exam},
            {"own_time", contest.has_own_clocks() ? length_text(ctx, contest.own_time) : ""},
            {"open", contest.open},
            {"ghosts", contest.has_ghosts}};
}

List feedback_choices(const Context& ctx, std::string_view chosen) {
    return {option_data("everything", ctx.tr("Everything, with explanations"), chosen),
            option_data("verdicts", ctx.tr("Verdicts only"), chosen),
            option_data("samples", ctx.tr("Samples only"), chosen)};
}

std::size_t hue_of(std::size_t position) {
    constexpr std::size_t hues = 10;
    return position % hues;
}

Data contest_problem_data(const Context& ctx, const contest::Contest& contest, std::size_t position) {
    const auto& problem = contest.problems.at(position);
    // Whoever has the contest's list of problems may read their titles.
    const auto local = service::visible_problem(ctx.app, the_judge(), problem.id);
    return {{"label", problem.label},
            {"hue", hue_of(position)},
            {"colour", problem.colour},
            {"light", !problem.colour.empty() && contest::is_light(problem.colour)},
            {"weight", problem.weight == 1 ? "" : score_text(problem.weight)},
            {"title", local ? title_of(*local, ctx.locale) : problem.title},
            {"address", local ? problem_address(problem.id, contest.id) : ""}};
}

List language_choices(const Context& ctx, const std::vector<std::string>& ticked) {
    List choices;
    for (const auto& language : ctx.app.languages) {
        choices.push_back(Data{{"value", language.id},
                               {"label", language.name},
                               {"checked", std::ranges::count(ticked, language.id) > 0}});
    }
    return choices;
}

}  // namespace gavel::web
