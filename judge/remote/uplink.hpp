// A worker's line to its server: it keeps the connection up, sends the heartbeats and extends the jobs' deadlines.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "judge/remote/connection.hpp"
#include "judge/remote/protocol.hpp"
#include "support/wakeup.hpp"

namespace gavel::remote {

// One delivery of a job.
struct Delivery {
    Order order;
    std::string run;
    NatsMessage message;
};

// Thread-safe.
class Uplink {
public:
    // `self` says who this worker is. It takes no job until its trouble is cleared.
    Uplink(config::Nats settings, Heartbeat self);

    void set_trouble(Message trouble);
    [[nodiscard]] bool in_trouble() const;
    // Empty until a server has answered.
    [[nodiscard]] std::string server_url() const;
    // Rung when the trouble or the server's directions change.
    Wakeup changes;

    // Waits for a moment; empty when no job came. The job is in hand until it is finished with.
    [[nodiscard]] std::optional<Delivery> take_job(const std::stop_token& stop);
    // Repeats the report until the server answers. False when the job is gone, or when stopped.
    bool report(const Delivery& job, News news, std::string_view body, const std::stop_token& stop);
    // For progress, which is not worth waiting for.
    void report_if_possible(const Delivery& job, News news, std::string_view body);
    // Asks once: without an answer, the job goes on.
    [[nodiscard]] bool should_give_way(const Delivery& job, const SlotUse& use);
    void finish_with(const Delivery& job);

    // Gives the jobs in hand back to the server, and sends no more heartbeats.
    void leave();

private:
    void keep_beating(const std::stop_token& stop);
    void beat(bool leaving);
    void note_condition(const std::string& condition);
    bool send_until_answered(const std::string& text, const std::stop_token& stop);
    // Does nothing while there is no connection, and takes losing it in its stride.
    void if_connected(const std::function<void(Connection&)>& use);

    const config::Nats settings_;
    const Names names_{settings_.name};
    mutable std::mutex mutex_;
    Heartbeat self_;
    std::shared_ptr<Connection> connection_;
    Directions directions_;
    std::map<std::string, Delivery> in_hand_;  // By run.
    std::optional<std::string> condition_;     // As last logged.
    std::jthread heart_;
};

}  // namespace gavel::remote
