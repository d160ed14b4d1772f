#include "web/classes/cards.hpp"

#include "judge/contest/rights.hpp"
#include "judge/service/classes/progress.hpp"
#include "web/classes/display.hpp"

namespace gavel::web {
namespace {

std::string_view average_label(service::ClassProgress::AverageOf scores) {
    using enum service::ClassProgress::AverageOf;
    if (scores == tests) {
        return translatable("Average from the tests");
    }
    return scores == scores_so_far ? translatable("Average so far") : translatable("Average");
}

Data class_progress_data(Context& ctx, const contest::Contest& homework) {
    const auto progress = service::class_progress(ctx.app, ctx.viewer, homework);
    return {
        {"done", progress.done},
        {"started", progress.started},
        {"not_started", progress.not_started},
        {"owing", progress.done + progress.started + progress.not_started},
        {"by_hand", homework.hand_share > 0},
        {"to_mark", progress.to_mark},
        {"unreleased", contest::withholds_marks(homework) && progress.to_mark == 0 && ctx.viewer.now >= homework.due()},
        {"average", progress.average ? grade_text(progress.average) : ""},
        {"average_label", ctx.tr(average_label(progress.average_of))}};
}

}  // namespace

Data listed_homework(Context& ctx, const contest::Contest& homework) {
    auto card = homework_card(ctx, homework);
    card["progress"] = nullptr;
    card["description"] = "";
    card["ladder_progress"] = homework.is_ladder() && may(ctx.viewer, Action::see_all_work, homework);
    if (may(ctx.viewer, Action::see_all_work, homework) && !homework.is_ladder() &&
        ctx.viewer.now >= homework.schedule.start) {
        card["progress"] = class_progress_data(ctx, homework);
    }
    return card;
}

}  // namespace gavel::web
