// Who needs help, live during a lesson, and one shared mistake for the projector.
#include "judge/service/classes/help.hpp"

#include "web/classes/routes.hpp"
#include "web/classes/work_page.hpp"
#include "web/contests/display.hpp"
#include "web/contests/frame.hpp"
#include "web/core/errors.hpp"
#include "web/pages/explain/explanation.hpp"
#include "web/pages/explain/watching.hpp"
#include "web/pages/results.hpp"

namespace gavel::web {
namespace {

constexpr std::size_t most_students_listed = 200;

std::string help_address(const contest::Contest& work, std::string_view rest = "") {
    return work_address(work, "/help").append(rest);
}

std::string minutes_since(const Context& ctx, const contest::Contest& work, contest::Duration moment) {
    const auto since = ctx.viewer.now - (work.schedule.start + moment);
    return length_text(ctx, since >= std::chrono::days{1} ? std::chrono::floor<std::chrono::hours>(since)
                                                          : std::chrono::ceil<std::chrono::minutes>(since));
}

Data struggle_data(const Context& ctx, const contest::Contest& work, const service::Struggle& struggle) {
    return {{"name", struggle.student.name},
            {"problem", contest_problem_data(ctx, work, struggle.problem)},
            {"tries", struggle.mark.tries},
            {"since", minutes_since(ctx, work, struggle.mark.first_try)},
            {"last", minutes_since(ctx, work, struggle.mark.last_try)},
            {"submission", struggle.mark.latest.value_or(0)}};
}

Data students_data(const contest::Contest& work, const service::SharedFailure& failure) {
    List students;
    for (const auto& struggle : failure.struggles) {
        students.push_back(Data{{"name", struggle.student.name}, {"submission", struggle.mark.latest.value_or(0)}});
    }
    return {{"count", students.size()},
            {"several", students.size() > 1},
            {"students", students},
            {"project", help_address(work, fmt::format("?project={}", number(failure.sample.submission.id)))}};
}

// For the partial classes/mistake.
Data shared_failure_data(Context& ctx, const contest::Contest& work, const service::SharedFailure& failure) {
    const auto& explanation = failure.explanation.explanation;
    Data data = students_data(work, failure);
    data["problem"] = contest_problem_data(ctx, work, failure.struggles.front().problem);
    data["verdict"] = verdict_data(ctx, failure.sample.submission);
    data["cause"] = explanation ? cause_html(ctx, *explanation) : "";
    return data;
}

// Its commonest failure, under a heading that counts the students of all.
Data shared_mistake_data(Context& ctx, const contest::Contest& work, const service::SharedMistake& mistake) {
    Data data = shared_failure_data(ctx, work, mistake.failures.front());
    List others;
    for (const auto& failure : std::span{mistake.failures}.subspan(1)) {
        others.push_back(students_data(work, failure));
    }
    data["count"] = mistake.students;
    data["several"] = mistake.students > 1;
    data["others"] = std::move(others);
    return data;
}

Data help_data(Context& ctx, const service::HelpNeeded& help) {
    constexpr std::size_t most_mistakes_listed = 20;
    const auto first = [](const auto& items, std::size_t most) {
        return std::span{items}.first(std::min(items.size(), most));
    };
    List idle;
    for (const auto& student : first(help.not_started, most_students_listed)) {
        idle.emplace_back(student.name);
    }
    List stuck;
    for (const auto& struggle : first(help.stuck, most_students_listed)) {
        stuck.push_back(struggle_data(ctx, help.work, struggle));
    }
    List mistakes;
    for (const auto& mistake : first(help.mistakes, most_mistakes_listed)) {
        mistakes.push_back(shared_mistake_data(ctx, help.work, mistake));
    }
    return {{"idle_count", help.not_started.size()},
            {"idle", idle},
            {"stuck_count", help.stuck.size()},
            {"stuck", stuck},
            {"finished", help.finished},
            {"unexplained", help.unexplained},
            {"mistakes", mistakes}};
}

// Without names: it is for the whole room.
Response project_mistake(Context& ctx, const service::HelpNeeded& help, std::int64_t submission) {
    for (const auto& mistake : help.mistakes) {
        const auto failure = std::ranges::find_if(mistake.failures, [&](const service::SharedFailure& shared) {
            return std::ranges::any_of(shared.struggles,
                                       [&](const auto& each) { return each.mark.latest == submission; });
        });
        if (failure != mistake.failures.end()) {
            auto data = shared_failure_data(ctx, help.work, *failure);
            data["back"] = help_address(help.work);
            const auto& explanation = failure->explanation.explanation;
            data["watch"] = explanation && explanation->example
                                ? watch_address(ctx, failure->sample.submission, *explanation->example)
                                : "";
            return render_page(ctx, {.name = "classes/projected", .title = help.work.title, .wide = true}, data);
        }
    }
    return render_page(ctx, {.name = "classes/projected", .title = help.work.title, .wide = true},
                       {{"count", 0}, {"back", help_address(help.work)}});
}

Response show_help(Context& ctx, const Request& request) {
    const auto help = service::who_needs_help(ctx.app, ctx.viewer, request.param("id"));
    if (const auto submission = parse_number<std::int64_t>(request.query.get("project"))) {
        return project_mistake(ctx, help, *submission);
    }
    const Page page{
        .name = "classes/help", .title = ctx.tr("Who needs help"), .live = help_address(help.work, "/events")};
    return render_work_page(ctx, help.work, "/help", page, help_data(ctx, help));
}

Response follow_help(Context& ctx, const Request& request) {
    const auto work = service::who_needs_help(ctx.app, ctx.viewer, request.param("id")).work;
    const auto add = [id = work.id](Context& now, LiveView& view) {
        const auto help = service::who_needs_help(now.app, now.viewer, id);
        view.regions["help"] = render_fragment(now, "classes/help_state", help_data(now, help));
        // An explanation's arrival is news of its submission alone.
        look_again_at(view, now, now.viewer.now + std::chrono::seconds{help.unexplained > 0 ? 2 : 20});
    };
    return live_work_page(ctx, work, "/help", add);
}

}  // namespace

Routes help_routes() {
    return {{"GET", "/homework/{id}/help", show_help, Access::staff},
            {"GET", "/homework/{id}/help/events", follow_help, Access::staff},
            {"GET", "/contests/{id}/help", show_help, Access::staff},
            {"GET", "/contests/{id}/help/events", follow_help, Access::staff}};
}

}  // namespace gavel::web
