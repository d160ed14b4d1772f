// Who a request really comes from, when a proxy may stand in between.
#pragma once

#include <string>
#include <vector>

#include "web/http/request.hpp"

namespace gavel::web::http {

struct Client {
    std::string address;
    std::string host;  // As the browser named this server.
    bool https = false;
};

// The X-Forwarded headers count only when the peer is one of the trusted addresses.
[[nodiscard]] Client client_of(const Request& request, const std::vector<std::string>& trusted_proxies);

// Whether a browser says that a page of another origin made the request.
[[nodiscard]] bool is_cross_origin(const Request& request, const Client& client);

}  // namespace gavel::web::http
