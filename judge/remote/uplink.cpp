#include "judge/remote/uplink.hpp"

#include <algorithm>
#include <utility>

#include "judge/model/json.hpp"
#include "judge/remote/shortages.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "support/log.hpp"

namespace gavel::remote {
namespace {

constexpr std::chrono::milliseconds longest_beat_period = std::chrono::seconds{1};
constexpr std::chrono::milliseconds uplink_retry_period{250};
constexpr std::chrono::seconds report_patience{3};
constexpr ByteSize largest_piece = kib(256);

std::string report_text(const Delivery& job, News news, std::string_view body, std::size_t offset = 0) {
    return fmt::format("{}\n{}", encode(Report{news, job.order.ticket, job.run, offset}), body);
}

}  // namespace

Uplink::Uplink(config::Nats settings, Heartbeat self)
    : settings_{std::move(settings)},
      self_{std::move(self)},
      heart_{[this](const std::stop_token& stop) { keep_beating(stop); }} {}

void Uplink::set_trouble(Message trouble) {
    const std::lock_guard lock{mutex_};
    if (self_.trouble != trouble) {
        trouble.empty() ? log::info("ready for jobs") : log::error("this worker takes no jobs. {}", trouble.english());
        self_.trouble = std::move(trouble);
        changes.ring();
    }
}

bool Uplink::in_trouble() const {
    const std::lock_guard lock{mutex_};
    return !self_.trouble.empty();
}

std::string Uplink::server_url() const {
    const std::lock_guard lock{mutex_};
    return directions_.server_url;
}

void Uplink::keep_beating(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        const auto mark = changes.mark();
        std::chrono::milliseconds period = uplink_retry_period;
        try {
            beat(false);
            if (!directions_.consumer.empty()) {
                period = std::min(longest_beat_period, directions_.deadline / 4);
            }
        } catch (const std::exception& error) {
            note_condition(cannot_use_nats(settings_, error.what()).english());
            period = reconnect_period;
        }
        changes.wait(mark, stop, period);
    }
}

// Only this writes the connection and the directions, so it may read them without the lock.
void Uplink::beat(bool leaving) {
    if (!connection_ || !connection_->is_open()) {
        auto fresh = std::make_shared<Connection>(settings_);
        const std::lock_guard lock{mutex_};
        connection_.swap(fresh);
        directions_.consumer.clear();
    }
    std::unique_lock lock{mutex_};
    Heartbeat heartbeat = self_;
    const auto jobs = in_hand_;
    lock.unlock();
    heartbeat.leaving = leaving;
    for (const auto& [run, job] : jobs) {
        heartbeat.tickets.push_back(job.order.ticket);
        leaving ? connection_->acknowledge(job.message) : connection_->extend_deadline(job.message);
    }
    const auto reply = connection_->request(names_.heartbeats, encode(heartbeat), longest_beat_period);
    if (!reply) {
        note_condition(
            fmt::format("No server answers. Start one with 'gavel serve --nats {}'.", printable_url(settings_.url)));
        return;
    }
    auto directions = decode<Directions>(reply->data);
    if (!settings_.server_url.empty()) {
        directions.server_url = settings_.server_url;
    } else if (directions.server_url.empty()) {
        directions.server_url = fmt::format("http://{}:{}", connection_->nats_host(), directions.server_port);
    }
    note_condition(directions.refusal.empty() ? "" : "The server refuses this worker. " + directions.refusal);
    lock.lock();
    if (encode(std::exchange(directions_, directions)) != encode(directions)) {
        changes.ring();
    }
}

void Uplink::note_condition(const std::string& condition) {
    if (std::exchange(condition_, condition) != condition) {
        condition.empty() ? log::info("connected to the server") : log::error("{}", condition);
    }
}

void Uplink::leave() {
    heart_.request_stop();
    heart_.join();
    if_connected([&](Connection& /*connection*/) { beat(true); });
}

void Uplink::if_connected(const std::function<void(Connection&)>& use) {
    std::unique_lock lock{mutex_};
    const auto connection = connection_;
    lock.unlock();
    try {
        if (connection && connection->is_open()) {
            use(*connection);
        }
    } catch (const NatsError& error) {
        log::warning("NATS: {}", error.what());
    }
}

std::optional<Delivery> Uplink::take_job(const std::stop_token& stop) {
    const auto mark = changes.mark();
    const auto soonest_retry = std::chrono::steady_clock::now() + uplink_retry_period;
    std::unique_lock lock{mutex_};
    const std::string consumer = self_.trouble.empty() && directions_.refusal.empty() ? directions_.consumer : "";
    lock.unlock();
    std::optional<NatsMessage> message;
    if (!consumer.empty()) {
        if_connected([&](Connection& connection) { message = connection.take_job(names_.stream, consumer); });
    }
    if (!message) {
        const auto left = soonest_retry - std::chrono::steady_clock::now();
        changes.wait(mark, stop, std::chrono::ceil<std::chrono::milliseconds>(left));
        return std::nullopt;
    }
    const Delivery job{decode<Order>(message->data), service::random_token(), std::move(*message)};
    lock.lock();
    return in_hand_[job.run] = job;
}

bool Uplink::send_until_answered(const std::string& text, const std::stop_token& stop) {
    while (true) {
        std::optional<NatsMessage> reply;
        if_connected(
            [&](Connection& connection) { reply = connection.request(names_.reports, text, report_patience); });
        if (reply || stop.stop_requested()) {
            return reply && reply->data == report_noted;
        }
        pause_for(uplink_retry_period, stop);
    }
}

bool Uplink::report(const Delivery& job, News news, std::string_view body, const std::stop_token& stop) {
    std::size_t piece = largest_piece.bytes;
    if_connected([&](Connection& connection) { piece = std::min(piece, connection.largest_message() / 2); });
    std::size_t offset = 0;
    const bool whole = news == News::result || news == News::gave_way;
    for (; whole && body.size() - offset > piece; offset += piece) {
        if (!send_until_answered(report_text(job, News::result_part, body.substr(offset, piece), offset), stop)) {
            return false;
        }
    }
    return send_until_answered(report_text(job, news, body.substr(offset, piece), offset), stop);
}

void Uplink::report_if_possible(const Delivery& job, News news, std::string_view body) {
    if_connected([&](Connection& connection) { connection.publish(names_.reports, report_text(job, news, body)); });
}

bool Uplink::should_give_way(const Delivery& job, const SlotUse& use) {
    std::optional<NatsMessage> reply;
    if_connected([&](Connection& connection) {
        reply = connection.request(names_.reports, report_text(job, News::long_run, encode(use)), longest_beat_period);
    });
    return reply && reply->data == give_way;
}

void Uplink::finish_with(const Delivery& job) {
    if_connected([&](Connection& connection) { connection.acknowledge(job.message); });
    const std::lock_guard lock{mutex_};
    in_hand_.erase(job.run);
}

}  // namespace gavel::remote
