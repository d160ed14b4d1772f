// The ICPC Contest API's event feed, as a stream.
#include <algorithm>
#include <atomic>

#include "judge/contest/api/event_feed.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/directory.hpp"
#include "web/core/live.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

// A feed remembers every object that it has sent, so it costs far more than a page's stream.
std::shared_ptr<void> place_for_feed(const Context& ctx) {
    constexpr int most = 64;
    auto place = ctx.app.places.take("event feed", most);
    if (!place && !may(ctx.viewer, Action::exceed_rate_limits)) {
        throw Refused{refuse(Refusal::Kind::unavailable, "At most {0} event feeds may be open at once.", most)};
    }
    return place;
}

class FeedStream {
public:
    FeedStream(Context ctx, service::ApiView view, bool endless)
        : ctx_{std::move(ctx)}, id_{view->contest().id}, endless_{endless}, place_{place_for_feed(ctx_)} {
        follow(std::move(view));
    }

    http::Piece operator()() {
        constexpr std::size_t piece_bytes = 256 << 10;
        if (feed_->is_caught_up()) {
            try {
                ctx_.identify();
                follow(service::api_view(ctx_.app, ctx_.viewer, id_, service::Runs::read));
            } catch (const Refused&) {
                return {.then = http::Piece::Then::end};
            }
        }
        http::Piece piece{feed_->next(piece_bytes), http::Piece::Then::more};
        if (feed_->is_caught_up()) {
            piece.then = is_last_ ? http::Piece::Then::end : http::Piece::Then::wait;
            piece.at_most = std::min(piece.at_most, changes_at_.value_or(Time::max()) - current_time());
        }
        return piece;
    }

private:
    void follow(service::ApiView view) {
        is_last_ = !endless_ || view->has_ended_updates();
        changes_at_ = view->changes_at();
        feed_->follow(std::move(view));
    }

    Context ctx_;
    ContestId id_;
    bool endless_;
    std::shared_ptr<void> place_;
    std::shared_ptr<contest::api::EventFeed> feed_ = std::make_shared<contest::api::EventFeed>();
    bool is_last_ = false;
    std::optional<Time> changes_at_;
};

// Nothing is kept of a connection that has ended, so the client must start afresh: the API's word for that is 400.
Response stream_feed(Context& ctx, const Request& request) {
    const auto id = service::find_contest(ctx.app, ctx.viewer, request.param("id")).id;
    if (request.query.has("since_token")) {
        throw http::BadRequest{ctx.tr("This feed cannot be resumed. Ask again without since_token.")};
    }
    // Subscribed first, so that no change falls between the view and the subscription.
    auto waker = waker_for(ctx.app, {store::topic::contest(id), store::topic::users, store::topic::problems});
    const bool endless = request.query.get("stream") != "false";
    return http::streamed(
        "application/x-ndjson",
        {.next = FeedStream{ctx, service::api_view(ctx.app, ctx.viewer, id, service::Runs::read), endless},
         .waker = std::move(waker),
         .heartbeat = "\n",
         .pace = std::chrono::milliseconds{500}});
}

}  // namespace

Routes contest_feed_routes() {
    return {{"GET", "/api/contests/{id}/event-feed", stream_feed, Access::anyone, Credentials::basic}};
}

}  // namespace gavel::web
