#include "web/core/notices.hpp"

#include <utility>

#include "judge/service/classes/invitations.hpp"
#include "judge/service/contests/notices.hpp"
#include "judge/service/review/comments.hpp"
#include "web/core/page.hpp"

namespace gavel::web {
namespace {

std::string questions_address(const contest::Contest& work) {
    return fmt::format("/{}/{}/clarifications", work.is_homework() ? "homework" : "contests", work.id);
}

}  // namespace

Data news_item_data(Context& ctx, const contest::Contest& work, const contest::Clarification& item) {
    const auto position = work.position_of(item.problem);
    return {{"id", number(item.id)},
            {"answered_at", item.answered_at.value_or(Time{}).time_since_epoch().count()},
            {"dismissed", service::has_dismissed(ctx.app, ctx.viewer, item)},
            {"address", questions_address(work)},
            {"work", ""},
            {"label", position ? work.problems[*position].label : ""},
            {"question", item.question},
            {"answer", item.answer}};
}

std::string notices_html(Context& ctx) {
    const auto notices = service::notices_for(ctx.app, ctx.viewer, ctx.framing_work);
    List answers;
    for (const auto& [work, item] : notices.answers) {
        auto data = news_item_data(ctx, work, item);
        data["work"] = work.title;
        answers.push_back(std::move(data));
    }
    List waiting;
    for (const auto& [work, questions] : notices.waiting) {
        waiting.push_back(Data{{"work", work.title}, {"waiting", questions}, {"address", questions_address(work)}});
    }
    return render_fragment(
        ctx, "layout/notices",
        {{"answers", std::move(answers)},
         {"works", std::move(waiting)},
         {"invited", !service::own_invitations(ctx.app, ctx.viewer).empty()},
         {"commented", number(service::newly_commented(ctx.app, ctx.viewer).value_or(SubmissionId{}))}});
}

}  // namespace gavel::web
