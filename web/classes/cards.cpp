#include "web/classes/cards.hpp"

#include "judge/contest/rights.hpp"
#include "judge/service/classes/progress.hpp"
#include "web/classes/display.hpp"

namespace gavel::web {
namespace {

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
        {"so_far", progress.is_average_so_far}};
}

}  // namespace

Data listed_homework(Context& ctx, const contest::Contest& homework) {
    auto card = homework_card(ctx, homework);
    card["progress"] = nullptr;
    card["description"] = "";
    if (may(ctx.viewer, Action::see_all_work, homework) && !homework.is_ladder() &&
        ctx.viewer.now >= homework.schedule.start) {
        card["progress"] = class_progress_data(ctx, homework);
    }
    return card;
}

}  // namespace gavel::web
