#include "web/http/listener.hpp"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <exception>
#include <memory>
#include <set>
#include <utility>

#include "support/log.hpp"
#include "web/http/body_reader.hpp"
#include "web/http/syntax.hpp"
#include "web/http/wire.hpp"
#include "web/http/worker_pool.hpp"

namespace gavel::web::http {
namespace {

namespace asio = boost::asio;
using asio::awaitable;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr auto without_throwing = asio::as_tuple(asio::use_awaitable);
constexpr std::chrono::milliseconds sweep_interval{250};
constexpr std::chrono::seconds shutdown_grace{3};
constexpr std::chrono::seconds linger_time{5};
constexpr std::chrono::seconds heartbeat_interval{15};
constexpr ByteSize head_read_size = kib(4);
constexpr ByteSize body_read_size = kib(64);
constexpr ByteSize slowest_body_per_second = kib(4);
constexpr ByteSize max_bodies_in_memory = mib(128);  // Of all connections together.

class Connection;

// All but the pools belongs to the network thread.
struct Server {
    const ListenOptions& options;
    Application& application;
    std::set<Connection*> connections;
    std::size_t open_streams = 0;
    std::uint64_t bodies_in_memory = 0;
    bool stopping = false;
    asio::io_context io{1};
    std::array<WorkerPool, 8> pools{// In the order of Lane.
                                    {{4, 4096},
                                     {4, 1024},
                                     {options.password_threads, 1024},
                                     {options.run_threads, 64},
                                     {2, 8},
                                     {4, 1024},
                                     {2, 4096},
                                     {8, 1024}}};

    WorkerPool& pool(Lane lane) { return pools.at(static_cast<std::size_t>(lane)); }
};

// g++ 12 miscompiles temporaries inside co_await, so every argument of one is a named variable.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Server& server, tcp::socket socket) : server_{server}, socket_{std::move(socket)}, timer_{server.io} {
        error_code ignored;
        std::ignore = socket_.set_option(tcp::no_delay{true}, ignored);
        peer_ = socket_.remote_endpoint(ignored).address().to_string();
        server_.connections.insert(this);
    }
    ~Connection() { server_.connections.erase(this); }

    // NOLINTNEXTLINE(performance-unnecessary-value-param): the copy keeps the connection alive.
    static awaitable<void> serve(std::shared_ptr<Connection> self) {
        try {
            for (bool again = true; again;) {
                again = co_await self->exchange();
            }
        } catch (const boost::system::system_error&) {  // NOLINT(bugprone-empty-catch): the client has gone.
        } catch (const std::exception& error) {
            log::error("connection from {} cut: {}", self->peer_, error.what());
        }
        self->server_.bodies_in_memory -= self->body_in_memory_;
        self->close();
    }

    void close() {
        error_code ignored;
        std::ignore = socket_.close(ignored);
        timer_.cancel();
        idle_ = false;
    }

    [[nodiscard]] bool idle() const { return idle_; }
    [[nodiscard]] bool streaming() const { return streaming_; }
    [[nodiscard]] Clock::time_point deadline() const { return deadline_; }

private:
    // One request and its response. True when the connection can take another.
    awaitable<bool> exchange() {
        RequestParser parser{server_.options.max_header_size};
        Request request{.peer = peer_};
        Plan plan;
        std::optional<Response> response;
        std::optional<BadRequest> refusal;
        const std::function<void()> screen = [&] { response = server_.application.screen(request); };
        const std::function<void()> answer = [&] {
            response = refusal ? server_.application.refuse(request, *refusal) : server_.application.respond(request);
        };
        try {
            co_await read_head(parser, request);
            plan = server_.application.plan(request);
            if (plan.spool) {
                co_await run_on(Lane::pages, screen);
            }
            if (!response && !parser.done()) {
                co_await read_body(parser, request, plan);
            }
            if (server_.pool(plan.lane).full()) {
                throw BadRequest{"the server is busy", 503};
            }
        } catch (const BadRequest& reason) {
            refusal = reason;
        }
        if (!response) {
            const Lane lane = refusal ? Lane::pages : plan.lane;
            co_await run_on(lane, answer);
        }
        const bool waits = response->stream && response->stream->waker;
        if (waits && server_.open_streams >= server_.options.max_streams) {
            refusal.emplace("too many open streams", 503);
            co_await run_on(Lane::pages, answer);
        }
        const bool head_only = request.method == "HEAD";
        request = {};
        server_.bodies_in_memory -= std::exchange(body_in_memory_, 0);

        const bool read_in_full = parser.done() && !refusal;
        const bool keep_alive = read_in_full && parser.keep_alive() && !waits && !server_.stopping;
        const bool can_chunk = parser.accepts_chunks();
        co_await send(*response, head_only, can_chunk, keep_alive);
        if (!read_in_full) {
            co_await linger();
        }
        co_return keep_alive && !server_.stopping;
    }

    awaitable<void> read_head(RequestParser& parser, Request& request) {
        deadline_ = Clock::now() + server_.options.client_timeout;
        idle_ = true;
        while (!parser.read_head(input_, request)) {
            co_await receive(head_read_size);
        }
        idle_ = false;
    }

    awaitable<void> read_body(RequestParser& parser, Request& request, const Plan& plan) {
        const auto check_size = [&](std::uint64_t size) {
            if (size > plan.body_limit.bytes) {
                throw BadRequest{say("The request is over the limit of {0} KB.", plan.body_limit.in_kib()), 413};
            }
        };
        check_size(parser.content_length().value_or(0));
        if (lower_case(request.headers.get("expect")) == "100-continue") {
            const std::string go_on = "HTTP/1.1 100 Continue\r\n\r\n";
            co_await write(go_on);
        }
        BodyReader reader{request, plan.spool};
        std::string piece;
        const std::function<void()> feed = [&] { reader.feed(piece); };
        const auto start = Clock::now();
        for (std::uint64_t size = 0; !parser.done();) {
            piece = parser.read_body(input_);
            check_size(size += piece.size());
            if (!request.spool) {
                feed();
            } else if (!piece.empty()) {
                co_await run_on(Lane::changes, feed);
            }
            hold_in_memory(reader.in_memory() - body_in_memory_);
            if (!parser.done()) {
                const auto earned = std::chrono::seconds{size / slowest_body_per_second.bytes};
                deadline_ = std::min(Clock::now(), start + earned) + server_.options.client_timeout;
                co_await receive(body_read_size);
            }
        }
        reader.finish();
        input_.shrink_to_fit();
    }

    void hold_in_memory(std::size_t size) {
        body_in_memory_ += size;
        server_.bodies_in_memory += size;
        // Small forms still pass while large ones are turned away.
        if (server_.bodies_in_memory > max_bodies_in_memory.bytes && body_in_memory_ > body_read_size.bytes) {
            throw BadRequest{"too many large requests at once", 429};
        }
    }

    awaitable<void> send(Response& response, bool head_only, bool can_chunk, bool keep_alive) {
        const bool chunked = response.stream && !response.stream->length && can_chunk;
        const bool ends_by_closing = response.stream && !response.stream->length && !can_chunk;
        auto bytes = head_of(response, chunked, keep_alive && !ends_by_closing);
        if (!head_only) {
            bytes += std::exchange(response.body, {});
        }
        if (response.stream && !head_only) {
            co_await send_stream(*response.stream, bytes, chunked);
        } else {
            co_await write(bytes);
        }
        if (ends_by_closing) {
            close();
        }
    }

    awaitable<void> send_stream(Stream& stream, const std::string& head, bool chunked) {
        std::shared_ptr<void> registration;
        if (stream.waker) {
            registration = register_stream(*stream.waker);
        }
        co_await write(head);
        Piece piece;
        const std::function<void()> next = [&] { piece = stream.next(); };
        for (auto last_write = Clock::now(); piece.then != Piece::Then::end && socket_.is_open();) {
            co_await run_on(Lane::streams, next);
            auto bytes = std::exchange(piece.bytes, {});
            if (bytes.empty() && Clock::now() - last_write >= heartbeat_interval) {
                bytes = stream.heartbeat;
            }
            if (!bytes.empty()) {
                if (chunked) {
                    bytes = fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
                }
                co_await write(bytes);
                std::string{}.swap(bytes);
                last_write = Clock::now();
            }
            if (piece.then == Piece::Then::wait) {
                co_await wait_for_news(stream, piece.at_most);
            }
        }
        if (chunked) {
            const std::string last_chunk = "0\r\n\r\n";
            co_await write(last_chunk);
        }
    }

    // Until the result is dropped, the stream is counted and its waker reaches this connection.
    std::shared_ptr<void> register_stream(Waker& waker) {
        ++server_.open_streams;
        streaming_ = true;
        waker.listen([&io = server_.io, weak = weak_from_this()] {
            asio::post(io, [weak] {
                if (const auto self = weak.lock(); self && self->wakeable_) {
                    self->timer_.cancel();
                }
            });
        });
        // The client has nothing more to say, so a readable socket means that it has left.
        socket_.async_wait(tcp::socket::wait_read, [self = shared_from_this()](error_code) { self->close(); });
        return {nullptr, [this, &waker](void*) {
                    waker.listen(nullptr);
                    --server_.open_streams;
                }};
    }

    awaitable<void> wait_for_news(Stream& stream, std::chrono::milliseconds at_most) {
        const auto latest = Clock::now() + at_most;
        timer_.expires_after(stream.pace);
        co_await timer_.async_wait(without_throwing);
        if (stream.waker && !stream.waker->take() && socket_.is_open()) {
            wakeable_ = true;
            timer_.expires_at(latest);
            co_await timer_.async_wait(without_throwing);
            wakeable_ = false;
            stream.waker->take();
        }
    }

    // Closing with unread input resets the connection, and the client would never see why it was refused.
    awaitable<void> linger() {
        socket_.shutdown(tcp::socket::shutdown_send);
        deadline_ = Clock::now() + linger_time;
        idle_ = true;
        for (;;) {
            input_.clear();
            co_await receive(body_read_size);
        }
    }

    awaitable<void> receive(ByteSize at_most) {
        const auto had = input_.size();
        input_.resize(had + at_most.bytes);
        const auto space = asio::buffer(input_) + had;
        const auto count = co_await socket_.async_read_some(space, asio::use_awaitable);
        input_.resize(had + count);
    }

    awaitable<void> write(const std::string& bytes) {
        for (auto rest = asio::buffer(bytes); rest.size() > 0;) {
            deadline_ = Clock::now() + server_.options.client_timeout;
            rest += co_await socket_.async_write_some(rest, asio::use_awaitable);
        }
        deadline_ = Clock::time_point::max();
    }

    // Resumes on the network thread, where an exception from the job is thrown again.
    awaitable<void> run_on(Lane lane, const std::function<void()>& job) {
        deadline_ = Clock::time_point::max();
        const auto start = [&server = server_, lane, &job](auto handler) {
            server.pool(lane).post([&server, &job, resume = std::make_shared<decltype(handler)>(std::move(handler))] {
                std::exception_ptr failure;
                try {
                    job();
                } catch (...) {
                    failure = std::current_exception();
                }
                asio::post(server.io, [resume, failure] { std::move (*resume)(failure); });
            });
        };
        return asio::async_initiate<decltype(asio::use_awaitable), void(std::exception_ptr)>(start,
                                                                                             asio::use_awaitable);
    }

    Server& server_;
    tcp::socket socket_;
    asio::steady_timer timer_;
    std::string peer_;
    std::string input_;
    Clock::time_point deadline_ = Clock::time_point::max();
    std::uint64_t body_in_memory_ = 0;
    bool idle_ = false;  // No request is in hand, so closing loses nothing.
    bool streaming_ = false;
    bool wakeable_ = false;
};

// At the limit, the connection that has waited longest without a request gives way to the new one.
bool make_room(Server& server) {
    if (server.connections.size() < server.options.max_connections) {
        return true;
    }
    const auto oldest = std::ranges::min(server.connections, {}, [](const Connection* connection) {
        return connection->idle() ? connection->deadline() : Clock::time_point::max();
    });
    const bool idle = oldest->idle();
    if (idle) {
        oldest->close();
    }
    return idle;
}

awaitable<void> accept_connections(Server& server, tcp::acceptor& acceptor) {
    asio::steady_timer pause{server.io};
    while (acceptor.is_open()) {
        tcp::socket socket{server.io};
        auto [error] = co_await acceptor.async_accept(socket, without_throwing);
        if (!error && make_room(server)) {
            asio::co_spawn(server.io, Connection::serve(std::make_shared<Connection>(server, std::move(socket))),
                           asio::detached);
        } else if (!error) {
            const auto busy = head_of({.status = 503, .headers = {{"Retry-After", "5"}}}, false, false);
            socket.write_some(asio::buffer(busy), error);
        } else if (acceptor.is_open()) {
            log::warning("cannot accept a connection: {}", error.message());
            pause.expires_after(sweep_interval);
            co_await pause.async_wait(without_throwing);
        }
    }
}

// One timer for all deadlines is cheaper than arming one for each read and write.
awaitable<void> sweep_connections(Server& server, asio::steady_timer& timer) {
    auto overdue_at = Clock::time_point::max();
    while (!server.stopping || !server.connections.empty()) {
        timer.expires_after(server.stopping ? std::chrono::milliseconds{5} : sweep_interval);
        co_await timer.async_wait(without_throwing);
        const auto now = Clock::now();
        for (Connection* connection : server.connections) {
            if (connection->deadline() < now || (server.stopping && (connection->idle() || connection->streaming()))) {
                connection->close();
            }
        }
        if (server.stopping) {
            overdue_at = std::min(overdue_at, now + shutdown_grace);
        }
        if (now > overdue_at) {
            server.options.on_overdue();
        }
    }
}

tcp::acceptor open_acceptor(asio::io_context& io, const ListenOptions& options) {
    try {
        return {io, tcp::resolver{io}.resolve(options.host, std::to_string(options.port)).begin()->endpoint()};
    } catch (const boost::system::system_error& error) {
        throw std::runtime_error{fmt::format("cannot listen on {}:{}: {}; choose another address with --listen",
                                             options.host, options.port, error.code().message())};
    }
}

}  // namespace

void listen(const ListenOptions& options, Application& application) {
    Server server{options, application};
    auto acceptor = open_acceptor(server.io, options);
    asio::steady_timer sweep_timer{server.io};
    asio::signal_set signals{server.io, SIGTERM, SIGINT};
    signals.async_wait([&](error_code, int) {
        server.stopping = true;
        acceptor.close();
        sweep_timer.cancel();
    });
    asio::co_spawn(server.io, accept_connections(server, acceptor), asio::detached);
    asio::co_spawn(server.io, sweep_connections(server, sweep_timer), asio::detached);
    options.on_listening(acceptor.local_endpoint().port());
    server.io.run();
}

}  // namespace gavel::web::http
