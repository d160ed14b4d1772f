#include "judge/remote/connection.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <nats/nats.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <vector>

#include "support/strings.hpp"

namespace gavel::remote {

// The library's thread may outlive the connection, so it shares this.
struct Receiver {
    std::mutex mutex;
    std::function<void(NatsMessage)> receive;
};
using SharedReceiver = std::shared_ptr<Receiver>;

namespace {

constexpr std::chrono::milliseconds nats_patience = std::chrono::seconds{5};
constexpr std::chrono::milliseconds pull_wait = std::chrono::seconds{1};
constexpr int most_waiting_pulls = 100'000;

template <typename T, void (*Destroy)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Destroy), Destroy>>;

void check_nats(natsStatus status) {
    if (status == NATS_OK) {
        return;
    }
    // The last error is "(file.c:line): text", and may be one that an earlier call left.
    natsStatus last = NATS_OK;
    const char* const error = nats_GetLastError(&last);
    std::string_view text = error != nullptr && last == status ? error : natsStatus_GetText(status);
    if (const auto place = text.find("): "); text.starts_with('(') && place != std::string_view::npos) {
        text.remove_prefix(place + 3);
    }
    throw NatsError{std::string{text}};
}

std::int64_t in_nanoseconds(std::chrono::nanoseconds time) {
    return time.count();
}

std::vector<std::string> split_urls(std::string_view urls) {
    std::vector<std::string> list;
    boost::split(list, urls, boost::is_any_of(","));
    for (std::string& url : list) {
        boost::trim(url);
        // From 3.9 the library decodes the name and password itself. Until then, it looks for the last '@'.
        if (const auto at = url.rfind('@'); at != std::string::npos && nats_GetVersionNumber() < 0x030900) {
            url.replace(0, at, percent_decode(url.substr(0, at)));
        }
    }
    return list;
}

NatsMessage take_message(natsMsg* raw) {
    const Owned<natsMsg, natsMsg_Destroy> message{raw};
    const char* const reply = natsMsg_GetReply(raw);
    const auto size = static_cast<std::size_t>(natsMsg_GetDataLength(raw));
    return {.subject = natsMsg_GetSubject(raw),
            .reply = reply != nullptr ? reply : "",
            .data = size > 0 ? std::string{natsMsg_GetData(raw), size} : ""};
}

void set_security(natsOptions* options, const config::Nats& settings) {
    if (settings.url.find("tls://") != std::string::npos || !settings.ca_file.empty()) {
        check_nats(natsOptions_SetSecure(options, true));
    }
    if (!settings.ca_file.empty()) {
        check_nats(natsOptions_LoadCATrustedCertificates(options, settings.ca_file.c_str()));
    }
    if (!settings.certificate_file.empty()) {
        const auto& key = settings.key_file.empty() ? settings.certificate_file : settings.key_file;
        check_nats(natsOptions_LoadCertificatesChain(options, settings.certificate_file.c_str(), key.c_str()));
    }
    if (!settings.credentials_file.empty()) {
        check_nats(natsOptions_SetUserCredentialsFromFiles(options, settings.credentials_file.c_str(), nullptr));
    }
}

void pass_on_message(natsConnection* /*connection*/, natsSubscription* /*subscription*/, natsMsg* raw, void* closure) {
    Receiver& receiver = **static_cast<SharedReceiver*>(closure);
    NatsMessage message = take_message(raw);
    const std::lock_guard lock{receiver.mutex};
    if (receiver.receive) {
        receiver.receive(std::move(message));
    }
}

}  // namespace

std::string printable_url(std::string_view url) {
    std::string shown{url};
    // From the first scheme to the last '@', since a password may hold any character.
    if (const auto at = shown.rfind('@'); at != std::string::npos) {
        const auto scheme = shown.find("://");
        const auto start = scheme < at ? scheme + 3 : 0;
        shown.erase(start, at + 1 - start);
    }
    return shown;
}

struct Connection::Handles {
    Owned<natsConnection, natsConnection_Destroy> connection;
    Owned<jsCtx, jsCtx_Destroy> jetstream;
    Owned<natsSubscription, natsSubscription_Destroy> subscription;
    SharedReceiver receiver = std::make_shared<Receiver>();
};

Connection::Connection(const config::Nats& settings) : handles_{std::make_unique<Handles>()} {
    natsOptions* options = nullptr;
    check_nats(natsOptions_Create(&options));
    const Owned<natsOptions, natsOptions_Destroy> owned{options};
    const std::vector<std::string> urls = split_urls(settings.url);
    std::vector<const char*> servers(urls.size());
    std::ranges::transform(urls, servers.begin(), &std::string::c_str);
    check_nats(natsOptions_SetServers(options, servers.data(), static_cast<int>(servers.size())));
    check_nats(natsOptions_SetName(options, "gavel"));
    check_nats(natsOptions_SetAllowReconnect(options, false));
    check_nats(natsOptions_SetTimeout(options, nats_patience.count()));
    check_nats(natsOptions_SetWriteDeadline(options, nats_patience.count()));
    check_nats(natsOptions_SetPingInterval(options, nats_patience.count()));
    check_nats(natsOptions_SetSendAsap(options, true));
    // A job arrives under its own subject, so only an inbox for each request can tell whose answer it is.
    check_nats(natsOptions_UseOldRequestStyle(options, true));
    set_security(options, settings);

    natsConnection* connection = nullptr;
    check_nats(natsConnection_Connect(&connection, options));
    handles_->connection.reset(connection);
    jsCtx* jetstream = nullptr;
    check_nats(natsConnection_JetStream(&jetstream, connection, nullptr));
    handles_->jetstream.reset(jetstream);
}

Connection::~Connection() {
    const std::lock_guard lock{handles_->receiver->mutex};
    handles_->receiver->receive = nullptr;
}

bool Connection::is_open() const {
    return natsConnection_Status(handles_->connection.get()) == NATS_CONN_STATUS_CONNECTED;
}

std::string Connection::own_host() const {
    char* address = nullptr;
    int port = 0;
    check_nats(natsConnection_GetLocalIPAndPort(handles_->connection.get(), &address, &port));
    const std::string host = address;
    std::free(address);
    return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

std::string Connection::nats_host() const {
    std::array<char, 4096> buffer{};
    check_nats(natsConnection_GetConnectedUrl(handles_->connection.get(), buffer.data(), buffer.size()));
    const std::string url = printable_url(buffer.data());  // Always SCHEME://HOST:PORT.
    const auto start = url.find("//");
    if (start == std::string::npos) {
        check_nats(NATS_CONNECTION_CLOSED);
    }
    return url.substr(start + 2, url.rfind(':') - start - 2);
}

std::size_t Connection::largest_message() const {
    const std::int64_t bytes = natsConnection_GetMaxPayload(handles_->connection.get());
    check_nats(bytes > 0 ? NATS_OK : NATS_CONNECTION_CLOSED);
    return static_cast<std::size_t>(bytes);
}

void Connection::publish(const std::string& subject, std::string_view data) {
    check_nats(natsConnection_Publish(handles_->connection.get(), subject.c_str(), data.data(),
                                      static_cast<int>(data.size())));
}

std::optional<NatsMessage> Connection::request(const std::string& subject, std::string_view data,
                                               std::chrono::milliseconds patience) {
    natsMsg* reply = nullptr;
    const natsStatus status = natsConnection_Request(&reply, handles_->connection.get(), subject.c_str(), data.data(),
                                                     static_cast<int>(data.size()), patience.count());
    if (status == NATS_TIMEOUT || status == NATS_NO_RESPONDERS) {
        return std::nullopt;
    }
    check_nats(status);
    return take_message(reply);
}

void Connection::subscribe(const std::string& subject, std::function<void(NatsMessage)> receive) {
    handles_->receiver->receive = std::move(receive);
    auto* const share = new SharedReceiver{handles_->receiver};
    natsSubscription* subscription = nullptr;
    const natsStatus status =
        natsConnection_Subscribe(&subscription, handles_->connection.get(), subject.c_str(), pass_on_message, share);
    handles_->subscription.reset(subscription);
    const auto drop_share = [](void* closure) { delete static_cast<SharedReceiver*>(closure); };
    status == NATS_OK ? check_nats(natsSubscription_SetOnCompleteCB(subscription, drop_share, share))
                      : drop_share(share);
    check_nats(status);
}

// In memory, because SQLite holds the truth, and a job's ticket should not reach another disk.
void Connection::create_queue(const std::string& stream, const std::string& subjects) {
    const natsStatus removed = js_DeleteStream(handles_->jetstream.get(), stream.c_str(), nullptr, nullptr);
    if (removed == NATS_NO_RESPONDERS) {
        throw NatsError{"JetStream is off; start nats-server with -js"};
    }
    check_nats(removed == NATS_NOT_FOUND ? NATS_OK : removed);
    const char* subject = subjects.c_str();
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = stream.c_str();
    config.Subjects = &subject;
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.Storage = js_MemoryStorage;
    check_nats(js_AddStream(nullptr, handles_->jetstream.get(), &config, nullptr, nullptr));
}

void Connection::add_consumer(const std::string& stream, const std::string& consumer, const std::string& subject,
                              std::chrono::milliseconds deadline, int most_deliveries) {
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = consumer.c_str();
    config.FilterSubject = subject.c_str();
    config.AckPolicy = js_AckExplicit;
    config.AckWait = in_nanoseconds(deadline);
    config.MaxDeliver = most_deliveries;
    config.MaxWaiting = most_waiting_pulls;
    config.MaxAckPending = most_waiting_pulls;
    check_nats(js_AddConsumer(nullptr, handles_->jetstream.get(), stream.c_str(), &config, nullptr, nullptr));
}

std::uint64_t Connection::add_job(const std::string& subject, std::string_view data) {
    jsPubAck* receipt = nullptr;
    check_nats(js_Publish(&receipt, handles_->jetstream.get(), subject.c_str(), data.data(),
                          static_cast<int>(data.size()), nullptr, nullptr));
    return Owned<jsPubAck, jsPubAck_Destroy> {
        receipt
    } -> Sequence;
}

void Connection::remove_job(const std::string& stream, std::uint64_t place) {
    std::ignore = js_DeleteMsg(handles_->jetstream.get(), stream.c_str(), place, nullptr, nullptr);
}

// The library's Fetch gives up as the server does, and can leave a job in a buffer that nobody reads while the slot
// is busy. This waits longer than the server, whose empty "408" then ends the request.
std::optional<NatsMessage> Connection::take_job(const std::string& stream, const std::string& consumer) {
    auto job = request(fmt::format("$JS.API.CONSUMER.MSG.NEXT.{}.{}", stream, consumer),
                       fmt::format(R"({{"batch":1,"expires":{}}})", in_nanoseconds(pull_wait)), 3 * pull_wait);
    return job && !job->reply.empty() ? std::move(job) : std::nullopt;
}

}  // namespace gavel::remote
