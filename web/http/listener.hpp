// The HTTP/1.1 server: one thread moves bytes, and pools of threads run the application.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "support/byte_size.hpp"
#include "web/http/request.hpp"
#include "web/http/response.hpp"

namespace gavel::web::http {

// Each lane has its own threads and queue, so that work of one kind cannot hold up the others.
enum class Lane {
    pages,      // Quick reads.
    changes,    // Quick writes, which may have to wait for the database.
    passwords,  // Whatever hashes a password.
    runs,       // Slow work that a student can ask for, such as running a program.
    jobs,       // Imports, exports and other work of many seconds.
    api,        // The Contest API, whose replies are long and whose requests may bring a password.
    streams,    // The pieces of streamed responses.
    sign_in,    // Whatever waits for the provider of the school's accounts.
};

struct Plan {
    Lane lane = Lane::pages;
    ByteSize body_limit;
    bool spool = false;  // Uploaded files go to disk.
};

// An exception from a method cuts the connection.
class Application {
public:
    virtual ~Application() = default;

    // Sees the request before its body is read, on the network thread: it must not block.
    virtual Plan plan(const Request& request) = 0;
    // For a plan that spools, before any of the body is read: turns the request away, or sets its `spool`.
    // If it does neither, the fields are read and the files' bytes are dropped.
    virtual std::optional<Response> screen(Request& request) = 0;
    virtual Response respond(Request& request) = 0;
    // For a request that the server will not pass to respond(); with status 503 its form has been read.
    virtual Response refuse(Request& request, const BadRequest& reason) = 0;
};

struct ListenOptions {
    std::string host;
    std::uint16_t port = 0;
    ByteSize max_header_size = kib(32);
    std::size_t max_connections = 4096;
    std::size_t max_streams = 2048;
    std::size_t password_threads = 2;
    std::size_t run_threads = 2;
    // To send a request's headers, to sit idle, and to go without progress in a body or a response.
    std::chrono::seconds client_timeout{30};
    std::function<void(std::uint16_t port)> on_listening;
    // Called when handlers still run some seconds after the signal. If it returns, they are waited for.
    std::function<void()> on_overdue;
};

// Serves until SIGTERM or SIGINT, then finishes the requests in hand. Throws when it cannot listen.
void listen(const ListenOptions& options, Application& application);

}  // namespace gavel::web::http
