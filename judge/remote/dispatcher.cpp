#include "judge/remote/dispatcher.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/model/json.hpp"
#include "judge/remote/connection.hpp"
#include "judge/remote/jobs_out.hpp"
#include "judge/remote/shortages.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/operations/health.hpp"
#include "judge/store/unavailable.hpp"
#include "support/log.hpp"

namespace gavel::remote {
namespace {

constexpr std::chrono::milliseconds review_period{250};
constexpr std::chrono::seconds roll_call_patience{1};
constexpr int most_deliveries = 3;
// Workers repeat what goes unanswered, so past this a message can be dropped.
constexpr std::size_t most_unread_messages = 16'384;

// All of it but the inbox belongs to one thread.
class Dispatch {
public:
    explicit Dispatch(service::App& app)
        : app_{app}, subscription_{app.events.subscribe([this](const store::Topic& topic) {
              if (topic == store::topic::queue) {
                  news_.ring();
              }
          })} {}

    void run(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            const auto mark = news_.mark();
            const Moment now = std::chrono::steady_clock::now();
            const bool smooth = attempt([&] { exchange_messages(now); }) && attempt([&] { hand_out_jobs(); });
            if (now >= next_review_) {
                next_review_ = now + review_period;
                attempt([&] { review(now); });
            }
            smooth ? news_.wait(mark, stop, review_period)
                   : pause_for(connection_ ? review_period : reconnect_period, stop);
        }
    }

private:
    bool attempt(const std::function<void()>& step) {
        try {
            step();
            return true;
        } catch (const NatsError& error) {
            nats_fault_ = error.what();
            connection_.reset();
        } catch (const std::exception& error) {
            stalled_ = true;
            service::report_stalled_judging(app_, error);
        }
        return false;
    }

    void connect() {
        connection_.reset();
        auto connection = std::make_unique<Connection>(app_.settings.nats);
        if (connection->request(names_.roll_call, "", roll_call_patience)) {
            throw NatsError{"another gavel server uses it under the same nats.name"};
        }
        jobs_.forget_places();
        consumers_.clear();
        connection->create_queue(names_.stream, names_.jobs + "*");
        connection->subscribe(names_.server + "*", [this](NatsMessage message) {
            const std::lock_guard lock{inbox_mutex_};
            if (inbox_.size() < most_unread_messages) {
                inbox_.push_back(std::move(message));
            }
            news_.ring();
        });
        connection_ = std::move(connection);
        nats_fault_.reset();
        log::info("connected to NATS at {}", printable_url(app_.settings.nats.url));
    }

    void exchange_messages(Moment now) {
        if (!connection_ || !connection_->is_open()) {
            connect();
        }
        std::vector<NatsMessage> messages;
        {
            const std::lock_guard lock{inbox_mutex_};
            messages.swap(inbox_);
        }
        for (const NatsMessage& message : messages) {
            if (const auto reply = answer(message, now); reply && !message.reply.empty()) {
                connection_->publish(message.reply, *reply);
            }
        }
    }

    std::optional<std::string> answer(const NatsMessage& message, Moment now) {
        try {
            if (message.subject == names_.heartbeats) {
                return answer_heartbeat(decode<Heartbeat>(message.data), now);
            }
            if (message.subject == names_.reports) {
                const std::string_view text = message.data;
                const auto line_end = text.find('\n');
                const auto report = decode<Report>(text.substr(0, line_end));
                return std::string{jobs_.note_report(report, text.substr(line_end + 1), now)};
            }
            return std::string{release};
        } catch (const NatsError&) {
            throw;
        } catch (const std::exception& error) {
            log::warning("unreadable message on {}: {}", message.subject, error.what());
            return std::nullopt;
        }
    }

    std::optional<std::string> answer_heartbeat(Heartbeat beat, Moment now) {
        if (app_.activity.port == 0) {
            return std::nullopt;  // The worker could not be told where to fetch.
        }
        Directions directions = where_to_fetch();
        if (beat.release != release) {
            directions.refusal =
                fmt::format("It is gavel {}, and the server is {}. Install the same on both.", beat.release, release);
            beat.trouble = as_message(directions.refusal);
        }
        directions.consumer = consumer_for(pool_of(beat));
        fleet_.hear(beat, now);
        for (const std::string& ticket : beat.tickets) {
            beat.leaving ? void(jobs_.note_report({.news = News::returned, .ticket = ticket}, "", now))
                         : jobs_.note_in_hand(ticket, now);
        }
        return encode(directions);
    }

    Directions where_to_fetch() const {
        Directions directions{
            .server_url = app_.settings.nats.server_url, .server_port = app_.activity.port, .deadline = deadline_};
        const std::string& bound = app_.settings.listen.host;
        const bool everywhere = bound == "0.0.0.0" || bound == "::";
        const std::string host = everywhere                             ? connection_->own_host()
                                 : bound.find(':') != std::string::npos ? "[" + bound + "]"
                                                                        : bound;
        // With NATS on this very machine, only the worker knows what the machine is called from outside.
        const bool beside_nats = everywhere && (host.starts_with("127.") || host == "[::1]");
        if (directions.server_url.empty() && !beside_nats) {
            directions.server_url = fmt::format("http://{}:{}", host, directions.server_port);
        }
        return directions;
    }

    // Its name is never used again, so an acknowledgement that was meant for an earlier stream cannot end a new job.
    const std::string& consumer_for(const PoolId& pool) {
        if (!consumers_.contains(pool)) {
            std::string name = fmt::format("{}-{:.12}", pool, service::random_token());
            connection_->add_consumer(names_.stream, name, names_.jobs + pool, deadline_, most_deliveries);
            consumers_[pool] = std::move(name);
        }
        return consumers_[pool];
    }

    void hand_out_jobs() {
        jobs_.settle();
        // One job for each pool in turn, so that a light load is spread too.
        for (auto open = fleet_.pools(); !open.empty();) {
            std::erase_if(open, [&](const auto& pool) { return !hand_out_one(pool.first, pool.second); });
        }
        if (std::exchange(stalled_, false)) {
            service::report_trouble(app_, service::Part::storage, std::nullopt);
        }
    }

    bool hand_out_one(const PoolId& id, const Pool& pool) {
        if (!consumers_.contains(id) || jobs_.count_in(id) >= pool.slots ||
            !service::next_judging(app_, pool.languages)) {
            return false;
        }
        const auto judging = service::claim_judging(app_, pool.languages);
        if (const auto job = judging ? load(*judging) : std::nullopt) {
            JobOut& out = jobs_.add(*job, id, pool, std::chrono::steady_clock::now());
            Order order{.ticket = out.ticket->secret,
                        .submission = number(judging->submission),
                        .source = out.ticket->source_hash,
                        .task = out.ticket->task->hash,
                        .coverage = job->coverage};
            if (!job->earlier.tests.empty()) {
                order.progress = out.ticket->progress_hash;
            }
            out.place = connection_->add_job(names_.jobs + id, encode(order));
        }
        return judging.has_value();
    }

    std::optional<service::Job> load(const store::QueuedJudging& judging) {
        try {
            return service::load_job(app_, judging);
        } catch (const store::Unavailable&) {
            jobs_.settle_later([&app = app_, judging] { service::release_judging(app, judging); });
        } catch (const std::exception& error) {
            jobs_.settle_later([&app = app_, judging, cause = std::string{error.what()}] {
                service::fail_judging(app, judging, cause);
            });
        }
        jobs_.settle();
        return std::nullopt;
    }

    void review(Moment now) {
        fleet_.drop_silent(now - deadline_);
        const auto pools = fleet_.pools();
        publish_state(pools);
        // JetStream redelivers after one deadline. This is for what it cannot: a job that is out of deliveries, whose
        // pool has no worker left, or that NATS lost before anyone took it.
        const auto places = jobs_.withdraw([&](const JobOut& job) {
            const bool redeliverable = job.place && pools.contains(job.pool);
            return job.last_sign + (redeliverable ? 2 : 1) * deadline_ < now;
        });
        for (const std::uint64_t place : places) {
            if (connection_) {
                connection_->remove_job(names_.stream, place);
            }
        }
        jobs_.settle();
    }

    void publish_state(const std::map<PoolId, Pool>& pools) {
        int slots = 0;
        for (const auto& [id, pool] : pools) {
            slots += pool.slots;
        }
        auto workers = fleet_.workers();
        std::ranges::sort(workers, {}, &service::Worker::name);
        *app_.activity.workers.lock() = workers;
        service::report_trouble(
            app_, service::Part::workers,
            nats_fault_ ? cannot_use_nats(app_.settings.nats, *nats_fault_) : shortages(app_, workers));
        app_.activity.set_remote_slots(connection_ ? slots : 0);
    }

    service::App& app_;
    const Names names_{app_.settings.nats.name};
    const std::chrono::milliseconds deadline_ = app_.settings.nats.deadline;
    Wakeup news_;
    std::mutex inbox_mutex_;
    std::vector<NatsMessage> inbox_;
    Fleet fleet_;
    JobsOut jobs_{app_};
    std::map<PoolId, std::string> consumers_;
    std::optional<std::string> nats_fault_;
    bool stalled_ = false;
    Moment next_review_;
    service::Events::Subscription subscription_;
    std::unique_ptr<Connection> connection_;
};

}  // namespace

Dispatcher::Dispatcher(service::App& app) {
    if (service::uses_workers(app)) {
        thread_ = std::jthread{[&app](const std::stop_token& stop) { Dispatch{app}.run(stop); }};
    }
}

}  // namespace gavel::remote
