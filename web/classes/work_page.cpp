#include "web/classes/work_page.hpp"

#include <chrono>
#include <utility>

#include "judge/service/classes/homework.hpp"
#include "judge/store/contests/topics.hpp"
#include "web/classes/display.hpp"
#include "web/contests/frame.hpp"

namespace gavel::web {

http::Response render_work_page(Context& ctx, const contest::Contest& work, std::string_view tab, const Page& page,
                                Data data) {
    data["in_contest"] = !work.is_homework();
    return work.is_homework() ? render_homework_page(ctx, work, tab, page, std::move(data))
                              : render_contest_page(ctx, ContestFrame{ctx, work.id}, tab, page, std::move(data));
}

http::Response live_work_page(Context& ctx, const contest::Contest& work, std::string_view tab,
                              const WorkRegions& add) {
    if (!work.is_homework()) {
        return live_contest_page(
            ctx, work.id, tab, [add](Context& now, const ContestFrame& /*frame*/, LiveView& view) { add(now, view); });
    }
    const auto render = [add, id = work.id](Context& now) {
        const auto homework = service::find_homework(now.app, now.viewer, id);
        LiveView view;
        view.regions["contest-news"] = render_fragment(now, "contests/news", {{"news", news_data(now, homework)}});
        add(now, view);
        return view;
    };
    return live_page(ctx, {store::topic::contest(work.id)}, render, std::chrono::seconds{1});
}

}  // namespace gavel::web
