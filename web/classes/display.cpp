#include "web/classes/display.hpp"

#include "judge/model/score.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/handing_in.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "web/contests/display.hpp"
#include "web/contests/frame.hpp"
#include "web/http/syntax.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

struct ClassTab {
    std::string rest;
    std::string_view label;
    bool offered = true;
};

http::Response render_with_head(Context& ctx, Data head, const std::string& address, const std::vector<ClassTab>& tabs,
                                std::string_view marked, Page page, Data data) {
    List items;
    for (const auto& [rest, label, offered] : tabs) {
        if (offered) {
            items.push_back(Data{{"address", address + rest}, {"label", ctx.tr(label)}, {"current", rest == marked}});
        }
    }
    const std::string title{head.at("title").as_string()};
    head["has_tabs"] = items.size() > 1;
    head["tabs"] = std::move(items);
    data["head"] = std::move(head);
    page.title = page.title.empty() ? title : page.title + " · " + title;
    page.section = "classes";
    return render_page(ctx, page, data);
}

// In its two largest units.
std::string time_left_text(const Context& ctx, contest::Duration left) {
    using std::chrono::floor;
    return left >= std::chrono::days{1} ? length_text(ctx, floor<std::chrono::hours>(left))
                                        : length_text(ctx, std::chrono::ceil<std::chrono::minutes>(left));
}

// Null if the viewer can open none of them, as during an exam.
boost::json::value next_problem(const Context& ctx, const contest::Contest& homework,
                                const std::vector<std::size_t>& to_do) {
    // What she sends in an exam counts for no homework, even where the two share a problem.
    if (service::exam_under_way(ctx.app, *service::calendar_of(ctx.app), ctx.viewer) != nullptr) {
        return nullptr;
    }
    const auto next = std::ranges::find_if(to_do, [&](std::size_t position) {
        return service::visible_problem(ctx.app, ctx.viewer, homework.problems[position].id).has_value();
    });
    return next == to_do.end() ? nullptr : boost::json::value(contest_problem_data(ctx, homework, *next));
}

}  // namespace

std::string class_address(const ClassId& id, std::string_view rest) {
    return fmt::format("/classes/{}{}", http::percent_encode(id), rest);
}

std::string student_path(std::string_view name) {
    return "/students/" + http::percent_encode(name);
}

bool may_change_work(const Context& ctx, const contest::Contest& work) {
    return may(ctx.viewer, Action::run_contests, work) && !work.archived;
}

std::string grade_text(std::optional<double> grade) {
    return grade ? score_text(contest::rounded_grade(*grade)) : "–";
}

std::string out_of_100(const Context& ctx, double grade) {
    return points_text(ctx, contest::rounded_grade(grade), full_score);
}

Data homework_data(const Context& ctx, const contest::Contest& homework, const contest::Terms& terms) {
    const Time now = ctx.viewer.now;
    const Time due = homework.due(terms);
    const Time closes = homework.closes(terms);
    const bool scheduled = now < homework.schedule.start;
    return {{"id", homework.id},
            {"title", homework.title},
            {"address", homework_address(homework.id)},
            {"class", homework.classes.front()},
            {"class_address", class_address(homework.classes.front())},
            {"starts", scheduled ? time_data(homework.schedule.start, homework.zone) : ""},
            {"ladder", homework.is_ladder()},
            {"due", time_data(due, homework.zone)},
            {"extended", due > homework.due()},
            {"left", !scheduled && now < std::min(due, closes) ? time_left_text(ctx, due - now) : ""},
            {"late_until", closes > due ? time_data(closes, homework.zone) : ""},
            {"late_penalty", score_text(homework.late_penalty)},
            {"penalised", homework.late_penalty > 0},
            {"past_due", due <= now},
            {"overdue", due <= now && now < closes},
            {"closed", closes <= now}};
}

Data homework_card(Context& ctx, const contest::Contest& homework) {
    if (!service::is_entrant(ctx.app, ctx.user(), homework)) {
        auto card = homework_data(ctx, homework);
        card["own"] = nullptr;
        card["waiting"] = news_data(ctx, homework).at("waiting");
        return card;
    }
    const auto grade = service::own_grade(ctx.app, ctx.viewer, homework);
    const auto& terms = grade.student.terms;
    const bool blind = homework.is_blind(ctx.viewer.now, terms);
    auto card = homework_data(ctx, homework, terms);
    const auto to_do = service::problems_to_do(ctx.app, ctx.viewer, homework, grade);
    const auto count = std::ranges::count_if(homework.problems, [](const auto& each) { return !each.id.empty(); });
    const bool asks_work = homework.takes_work(terms, ctx.viewer.now) && !terms.grade;
    const bool so_far = contest::is_open(homework, grade, ctx.viewer.now);
    card["waiting"] = 0;
    card["own"] = Data{{"grade", blind || !grade.owed || homework.is_ladder() ? "" : grade_text(grade.score())},
                       {"owed", grade.owed},
                       {"excused", terms.excused},
                       {"awaits_mark", grade.awaits_mark()},
                       {"has_result", !so_far || grade.has_result()},
                       {"so_far", so_far && grade.score() < full_score},
                       {"to_do", to_do.size()},
                       {"finished", count - std::ssize(to_do)},
                       {"count", count},
                       {"next", asks_work ? next_problem(ctx, homework, to_do) : nullptr},
                       {"overridden", terms.grade.has_value()},
                       {"note", terms.note}};
    return card;
}

Data mark_data(const contest::Mark& mark) {
    const bool waits = mark.pending > 0 && !mark.solved;
    return {{"tried", mark.has_result()},
            {"style", mark.solved      ? "good"
                      : waits          ? "accent"
                      : mark.score > 0 ? "warn"
                                       : "bad"},
            {"text", waits && mark.score == 0 ? "?" : grade_text(mark.score)},
            {"scored", !waits || mark.score > 0},
            {"late", mark.late},
            {"submission", mark.submission.value_or(0)}};
}

List homework_problems(Context& ctx, const contest::Contest& homework, const std::optional<contest::Grade>& grade) {
    List problems;
    for (std::size_t i = 0; i < homework.problems.size(); ++i) {
        auto problem = contest_problem_data(ctx, homework, i);
        problem["available"] = service::visible_problem(ctx.app, ctx.viewer, homework.problems[i].id).has_value();
        problem["mark"] = grade ? boost::json::value(mark_data(grade->marks.at(i))) : nullptr;
        problem["tries"] = grade && grade->marks[i].tries > 0 ? tries_text(ctx, grade->marks[i].tries) : "";
        problems.push_back(std::move(problem));
    }
    return problems;
}

http::Response render_class_page(Context& ctx, const ClassId& id, std::string_view tab, Page page, Data data) {
    const bool staff = may(ctx.viewer, Action::see_all_work, id);
    const bool archived = service::find_class(ctx.app, ctx.viewer, id).archived.has_value();
    data["class_address"] = class_address(id);
    data["class_archived"] = archived;
    return render_with_head(
        ctx, {{"title", id}, {"homework", nullptr}, {"archived", archived}}, class_address(id),
        {{"", translatable("Homework")},
         {"/grades", translatable("Grades"), staff},
         {student_path(ctx.user().name), translatable("My grades"), ctx.user().role_in(id) == Role::student},
         {"/members", translatable("Members"), staff},
         {"/end", translatable("End of term"), may(ctx.viewer, Action::manage_class, id)}},
        tab, std::move(page), std::move(data));
}

http::Response render_homework_page(Context& ctx, const contest::Contest& homework, std::string_view tab, Page page,
                                    Data data) {
    const bool staff = may(ctx.viewer, Action::see_all_work, homework);
    page.scripts.emplace_back("contest");
    ctx.framing_work = homework.id;
    return render_with_head(
        ctx,
        {{"title", homework.title},
         {"archived", homework.archived.has_value()},
         {"news", news_data(ctx, homework)},
         {"homework", homework_data(ctx, homework, service::terms_of(ctx.app, ctx.viewer, homework))}},
        homework_address(homework.id),
        {{"", translatable("Problems")},
         {"/clarifications", translatable("Questions")},
         {"/grades", homework.is_ladder() ? translatable("Progress") : translatable("Grades"), staff},
         {"/marking", translatable("Marking"), staff && (homework.hand_share > 0 || tab == "/marking")},
         {"/help", translatable("Who needs help"), staff},
         {homework.is_ladder() ? "/ladder" : "/edit", translatable("Edit"), may_change_work(ctx, homework)}},
        tab, std::move(page), std::move(data));
}

}  // namespace gavel::web
