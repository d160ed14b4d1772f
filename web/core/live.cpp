#include "web/core/live.hpp"

#include <algorithm>
#include <utility>

namespace gavel::web {
namespace {

class LivePage {
public:
    LivePage(Context ctx, std::function<LiveView(Context&)> render)
        : ctx_{std::move(ctx)}, render_{std::move(render)} {}

    http::Piece operator()() {
        const auto view = current_view();
        http::Piece piece{.at_most = view.again_within};
        for (const auto& [id, html] : view.regions) {
            const auto digest = std::hash<std::string>{}(html);
            if (std::exchange(sent_[id], digest) != digest) {
                piece.bytes += http::event("region", id + "\n" + html);
            }
        }
        if (view.finished || view.reload) {
            piece.bytes += http::event(view.reload ? "reload" : "done", "");
            piece.then = http::Piece::Then::end;
        }
        return piece;
    }

private:
    LiveView current_view() {
        try {
            ctx_.identify();
            return render_(ctx_);
        } catch (const Refused&) {
            return {.finished = true};
        }
    }

    Context ctx_;
    std::function<LiveView(Context&)> render_;
    std::map<std::string, std::size_t> sent_;  // Digests, since a thousand copies of a scoreboard are too much to keep.
};

}  // namespace

http::Response live_page(const Context& ctx, std::vector<store::Topic> topics, std::function<LiveView(Context&)> render,
                         std::chrono::milliseconds pace) {
    return http::streamed("text/event-stream", {.next = LivePage{ctx, std::move(render)},
                                                .waker = waker_for(ctx.app, std::move(topics)),
                                                .heartbeat = ":\n\n",
                                                .pace = pace});
}

std::shared_ptr<http::Waker> waker_for(service::App& app, std::vector<store::Topic> topics) {
    struct Subscribed {
        http::Waker waker;
        service::Events::Subscription subscription;  // Last, so that it ends before the waker does.
    };
    const auto held = std::make_shared<Subscribed>();
    held->subscription = app.events.subscribe([&waker = held->waker, topics = std::move(topics)](const auto& topic) {
        if (std::ranges::find(topics, topic) != topics.end()) {
            waker.wake();
        }
    });
    return {held, &held->waker};
}

}  // namespace gavel::web
