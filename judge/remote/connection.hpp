// One connection to NATS, with the parts of JetStream that make a work queue.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "config/settings.hpp"

namespace gavel::remote {

inline constexpr std::chrono::seconds reconnect_period{1};

struct NatsError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct NatsMessage {
    std::string subject;
    std::string reply;  // Where an answer goes; for a job, its acknowledgements.
    std::string data;
};

// The URL without its passwords and tokens.
[[nodiscard]] std::string printable_url(std::string_view url);

// Thread-safe, and every method may throw NatsError. It never reconnects: NATS may have lost the queue meanwhile, so
// its owner makes a new one and starts afresh.
class Connection {
public:
    explicit Connection(const config::Nats& settings);
    ~Connection();

    [[nodiscard]] bool is_open() const;
    // The two ends, as a URL would spell them.
    [[nodiscard]] std::string own_host() const;
    [[nodiscard]] std::string nats_host() const;
    [[nodiscard]] std::size_t largest_message() const;

    void publish(const std::string& subject, std::string_view data);
    // Empty when nobody answers in time.
    [[nodiscard]] std::optional<NatsMessage> request(const std::string& subject, std::string_view data,
                                                     std::chrono::milliseconds patience);
    // Once only. `receive` runs on a thread of the library, and never after the destructor has returned.
    void subscribe(const std::string& subject, std::function<void(NatsMessage)> receive);

    // An empty work queue, in place of any earlier stream of that name.
    void create_queue(const std::string& stream, const std::string& subjects);
    void add_consumer(const std::string& stream, const std::string& consumer, const std::string& subject,
                      std::chrono::milliseconds deadline, int most_deliveries);
    // Returns the job's place in the stream.
    [[nodiscard]] std::uint64_t add_job(const std::string& subject, std::string_view data);
    // Does nothing when it is gone already.
    void remove_job(const std::string& stream, std::uint64_t place);

    // Waits for a moment; empty when no job came.
    [[nodiscard]] std::optional<NatsMessage> take_job(const std::string& stream, const std::string& consumer);
    // These work for a job that came over an earlier connection, too.
    void extend_deadline(const NatsMessage& job) { publish(job.reply, "+WPI"); }
    void acknowledge(const NatsMessage& job) { publish(job.reply, "+ACK"); }

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace gavel::remote
