// Questions, answers and announcements, of a contest or a homework. The forms stand outside the live list, so news
// never wipes what is typed.
#include "judge/service/contests/clarifications.hpp"

#include <chrono>

#include "judge/model/permissions.hpp"
#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/directory.hpp"
#include "web/classes/routes.hpp"
#include "web/classes/work_page.hpp"
#include "web/contests/display.hpp"
#include "web/contests/frame.hpp"
#include "web/core/errors.hpp"
#include "web/core/form_version.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// A contest's frame knows whom to ask to log in.
contest::Contest visible_work(Context& ctx, std::string_view id) {
    auto work = unless_refused([&] { return service::find_work(ctx.app, ctx.viewer, id); });
    return work ? std::move(*work) : ContestFrame{ctx, id}.contest;
}

Data clarification_data(const Context& ctx, const contest::Contest& contest, const contest::Clarification& item) {
    const auto position = contest.position_of(item.problem);
    const auto when = item.answered_at.value_or(item.asked_at);
    return {{"id", number(item.id)},
            {"problem", position ? boost::json::value(contest_problem_data(ctx, contest, *position)) : nullptr},
            {"asker", item.asker_display_name},
            {"question", item.question},
            {"answer", item.answer},
            {"public", item.is_public},
            {"when", time_data(when, contest.zone)}};
}

// What waits for an answer comes first.
List clarification_list(Context& ctx, const contest::Contest& contest) {
    const auto items = service::list_clarifications(ctx.app, ctx.viewer, contest.id);
    List list;
    for (const bool answered : {false, true}) {
        for (const auto& item : items) {
            if (item.answered_at.has_value() == answered) {
                list.push_back(clarification_data(ctx, contest, item));
            }
        }
    }
    return list;
}

// Two assistants may take up the same question.
Facts answer_facts(Context& ctx, std::string_view contest, std::string_view question) {
    const auto items = service::list_clarifications(ctx.app, ctx.viewer, contest);
    for (const auto& item : items) {
        if (std::to_string(number(item.id)) == question) {
            return {{"text", ctx.tr("Message"), {item.answer}},
                    checkbox_fact("public", ctx.tr("Public answer"), item.is_public)};
        }
    }
    return {};
}

List question_topics(const Context& ctx, const contest::Contest& contest, std::string_view chosen) {
    List problems;
    for (std::size_t i = 0; i < contest.problems.size(); ++i) {
        if (const auto& problem = contest.problems[i]; !problem.id.empty()) {
            const std::string title{contest_problem_data(ctx, contest, i).at("title").as_string()};
            problems.push_back(option_data(problem.id, problem.label + ". " + title, chosen));
        }
    }
    return problems;
}

// `typed` is a refused form, or the query. Its `answer` is the number of the question that is being answered.
Response clarifications_page(Context& ctx, std::string_view id, const http::Fields& typed, const std::string& error) {
    const auto contest = visible_work(ctx, id);
    const bool answers = may(ctx.viewer, Action::answer, contest);
    const bool may_ask = service::takes_questions(contest, ctx.viewer.now) &&
                         (!ctx.viewer.user || service::rights_to(ctx.app, ctx.viewer, contest).participation);
    Data data{{"items", clarification_list(ctx, contest)},
              {"withheld", service::sits_another_exam(ctx.app, ctx.viewer, contest)},
              {"answers", answers},
              {"address", work_address(contest, "/clarifications")},
              {"staff_address", (contest.is_homework() ? "" : "/admin") + work_address(contest)},
              {"problems", question_topics(ctx, contest, typed.get("problem"))},
              {"has_form", answers || may_ask || !error.empty()},
              {"text", typed.get("text")},
              {"everyone", typed.has("public")},
              {"error", error},
              {"answering", nullptr}};
    for (const auto& item : data["items"].as_array()) {
        if (answers && std::to_string(item.at("id").as_int64()) == typed.get("answer")) {
            data["answering"] = item;
            data["answering"].as_object()["form_version"] =
                version_of(answer_facts(ctx, contest.id, typed.get("answer")));
            if (error.empty()) {
                data["text"] = item.at("answer");
                data["everyone"] = item.at("public");
            }
        }
    }
    return render_work_page(
        ctx, contest, "/clarifications",
        {.name = "contests/clarifications",
         .title = contest.is_homework() || contest.kind == contest::Kind::exam ? ctx.tr("Questions")
                                                                               : ctx.tr("Clarifications"),
         .live = work_address(contest, "/clarifications/events")},
        std::move(data));
}

Response show_clarifications(Context& ctx, const Request& request) {
    return clarifications_page(ctx, request.param("id"), request.query, "");
}

Response follow_clarifications(Context& ctx, const Request& request) {
    const auto add = [id = request.param("id")](Context& now, LiveView& view) {
        const auto work = visible_work(now, id);
        const Data data{{"items", clarification_list(now, work)},
                        {"withheld", service::sits_another_exam(now.app, now.viewer, work)},
                        {"answers", may(now.viewer, Action::answer, work)},
                        {"problems", question_topics(now, work, "")},
                        {"address", work_address(work, "/clarifications")}};
        view.regions["clarifications"] = render_fragment(now, "contests/clarification_list", data);
        view.regions["question-topics"] = render_fragment(now, "contests/topics", data);
    };
    return live_work_page(ctx, visible_work(ctx, request.param("id")), "/clarifications", add);
}

Response after_sending(Context& ctx, const Request& request, const std::function<void()>& send) {
    const auto& id = request.param("id");
    const auto again = [&](const std::string& error) { return clarifications_page(ctx, id, request.form, error); };
    return act_on_form(ctx, again, [&] {
        send();
        return http::see_other(work_address(visible_work(ctx, id), "/clarifications"));
    });
}

Response post_question(Context& ctx, const Request& request) {
    return after_sending(ctx, request, [&] {
        service::ask_clarification(ctx.app, ctx.viewer, request.param("id"), request.field("problem"),
                                   request.text_area("text"));
    });
}

Response post_announcement(Context& ctx, const Request& request) {
    return after_sending(ctx, request, [&] {
        service::announce(ctx.app, ctx.viewer, service::answerable_work(ctx.app, ctx.viewer, request.param("id")),
                          request.field("problem"), request.text_area("text"));
    });
}

Response post_answer(Context& ctx, const Request& request) {
    const auto unchanged =
        check_version(ctx, request, [&] { return answer_facts(ctx, request.param("id"), request.field("answer")); });
    const contest::ClarificationId question{parse_number<std::int64_t>(request.field("answer")).value_or(0)};
    const auto text = request.form.has("stock") ? request.field("stock") : request.text_area("text");
    return after_sending(ctx, request, [&] {
        service::answer_clarification(ctx.app, ctx.viewer,
                                      service::answerable_work(ctx.app, ctx.viewer, request.param("id")), question,
                                      text, request.form.has("public"));
    });
}

}  // namespace

Routes clarification_routes() {
    return {{"GET", "/contests/{id}/clarifications", show_clarifications, Access::anyone},
            {"GET", "/contests/{id}/clarifications/events", follow_clarifications, Access::anyone},
            {"POST", "/contests/{id}/clarifications", post_question, Access::user},
            {"POST", "/admin/contests/{id}/announcements", post_announcement, Access::staff},
            {"POST", "/admin/contests/{id}/answers", post_answer, Access::staff},
            {"GET", "/homework/{id}/clarifications", show_clarifications, Access::user},
            {"GET", "/homework/{id}/clarifications/events", follow_clarifications, Access::user},
            {"POST", "/homework/{id}/clarifications", post_question, Access::user},
            {"POST", "/homework/{id}/announcements", post_announcement, Access::staff},
            {"POST", "/homework/{id}/answers", post_answer, Access::staff}};
}

}  // namespace gavel::web
