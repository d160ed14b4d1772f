// What several pages show of marks by hand.
#include "web/classes/display.hpp"

#include "web/contests/display.hpp"
#include "web/http/syntax.hpp"
#include "web/marking/marking.hpp"
#include "web/review/review.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {

std::string marking_address(std::string_view homework, std::string_view student) {
    return homework_address(homework, student.empty() ? "/marking" : "/marking/" + http::percent_encode(student));
}

boost::json::value grade_parts_data(const contest::Contest& homework, const contest::Grade& grade) {
    if (!grade.by_hand) {
        return nullptr;
    }
    const auto& part = *grade.by_hand;
    return Data{{"tests", score_text(part.tests)},
                {"tests_share", score_text(100 - homework.hand_share)},
                {"hand_mark", part.mark ? score_text(*part.mark) : ""},
                {"hand_share", score_text(homework.hand_share)},
                {"tests_penalised", part.late && homework.late_penalty > 0},
                {"to_come", grade.awaits_mark()}};
}

Data marking_state_data(const contest::Contest& homework, const contest::Grade& grade,
                        const service::Marking& marking) {
    using enum service::Marking::State;
    const auto& terms = grade.student.terms;
    return {{"marking_page", marking_address(homework.id, grade.student.id)},
            {"unmarked", marking.state == unmarked},
            {"outdated", marking.state == outdated},
            {"marker", marking.origin.marker},
            {"excused", terms.excused},
            {"overridden", terms.grade.has_value()},
            {"sent_nothing", !grade.has_result()}};
}

Data marking_progress_data(const contest::Contest& homework, const service::MarkingProgress& progress) {
    return {{"list", marking_address(homework.id)},
            {"marked", progress.marked},
            {"total", progress.total()},
            {"outdated_marks", progress.outdated},
            {"released", homework.marks_released}};
}

List commented_work_data(Context& ctx, const contest::Contest& homework, std::string_view student,
                         std::span<const std::int64_t> except) {
    List work;
    for (const auto& view : service::commented_work(ctx.app, ctx.viewer, homework, student)) {
        const auto id = view.submission.id;
        const auto position = homework.position_of(view.submission.problem);
        if (!position || std::ranges::count(except, number(id)) > 0) {
            continue;
        }
        auto comments = comment_items(ctx, view, service::submitted_files(ctx.app, ctx.viewer, id));
        if (!comments.empty()) {
            auto data = contest_problem_data(ctx, homework, *position);
            data["id"] = number(id);
            data["code_page"] = fmt::format("/submissions/{}", number(id));
            data["comments"] = std::move(comments);
            work.push_back(std::move(data));
        }
    }
    return work;
}

boost::json::value own_marking_data(Context& ctx, const contest::Contest& homework,
                                    const std::optional<contest::Grade>& own) {
    if (homework.hand_share == 0) {
        return nullptr;
    }
    return Data{
        {"share", score_text(homework.hand_share)},
        {"parts", own ? grade_parts_data(homework, *own) : nullptr},
        {"commented", own && homework.marks_released ? commented_work_data(ctx, homework, own->student.id) : List{}},
        {"may_delete", false}};
}

}  // namespace gavel::web
