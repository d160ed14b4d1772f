#include "web/server.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "support/files.hpp"
#include "support/log.hpp"
#include "web/core/downloads.hpp"
#include "web/core/router.hpp"
#include "web/http/listener.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

// The usual soft limit of 1,024 descriptors is fewer than a contest's connections. Some are kept for everything else.
std::size_t affordable_connections(std::size_t wanted) {
    constexpr rlim_t reserved = 256;
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, wanted + reserved));
    ::setrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur >= wanted + reserved) {
        return wanted;
    }
    const auto affordable = std::max(limit.rlim_cur, 2 * reserved) - reserved;
    log::warning("the limit on open files allows only {} connections; raise it with ulimit -n", affordable);
    return affordable;
}

void announce(const std::string& host, std::uint16_t port) {
    const bool ipv6 = host.find(':') != std::string::npos;
    fmt::print("Listening on http://{}:{}\n", ipv6 ? "[" + host + "]" : host, port);
    std::fflush(stdout);
}

// An import cannot be interrupted, but every change is a transaction, so ending the process loses nothing.
void abandon_requests() {
    log::warning("stopping without waiting for the requests that are still running");
    std::_Exit(EXIT_SUCCESS);
}

// By default the allocator hands the memory of a large page back to the kernel, and faults it in for the next one.
void keep_page_memory() {
    constexpr int bytes = 1 << 20;
    ::mallopt(M_MMAP_THRESHOLD, bytes);
    ::mallopt(M_TRIM_THRESHOLD, bytes);
}

}  // namespace

void serve(service::App& app) {
    keep_page_memory();
    const auto& settings = app.settings;
    std::filesystem::remove_all(spool_folder(app));
    create_private_directory(spool_folder(app));
    Router router{app, all_routes()};
    http::listen({.host = settings.listen.host,
                  .port = settings.listen.port,
                  .max_header_size = settings.limits.header,
                  .max_connections = affordable_connections(settings.limits.connections),
                  .max_streams = static_cast<std::size_t>(settings.limits.event_streams),
                  .password_threads = static_cast<std::size_t>(settings.limits.password_hashes_at_once),
                  .run_threads = static_cast<std::size_t>(std::max(1, settings.slots)),
                  .client_timeout = settings.limits.client_time,
                  .on_listening =
                      [&](std::uint16_t port) {
                          app.activity.port = port;
                          announce(settings.listen.host, port);
                      },
                  .on_overdue = abandon_requests},
                 router);
}

}  // namespace gavel::web
