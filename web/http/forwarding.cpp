#include "web/http/forwarding.hpp"

#include <algorithm>
#include <string_view>

#include "web/http/syntax.hpp"

namespace gavel::web::http {
namespace {

// A socket that listens on IPv6 reports IPv4 peers in their mapped form.
std::string plain_address(std::string_view address) {
    constexpr std::string_view mapped = "::ffff:";
    return std::string{address.substr(address.starts_with(mapped) ? mapped.size() : 0)};
}

}  // namespace

Client client_of(const Request& request, const std::vector<std::string>& trusted_proxies) {
    Client client{.address = plain_address(request.peer), .host = request.headers.get("host")};
    const auto is_proxy = [&] { return std::ranges::find(trusted_proxies, client.address) != trusted_proxies.end(); };
    if (!is_proxy()) {
        return client;
    }
    client.https = lower_case(request.headers.get("x-forwarded-proto")) == "https";
    if (request.headers.has("x-forwarded-host")) {
        client.host = request.headers.get("x-forwarded-host");
    }
    std::vector<std::string> hops;
    for (const auto& header : request.headers.all("x-forwarded-for")) {
        for (std::string_view list = header; !list.empty();) {
            hops.push_back(plain_address(trimmed(take_until(list, ","))));
        }
    }
    // Each proxy appends its own peer; whatever precedes the first untrusted hop is the client's invention.
    for (; !hops.empty() && is_proxy(); hops.pop_back()) {
        client.address = hops.back();
    }
    return client;
}

bool is_cross_origin(const Request& request, const Client& client) {
    // Browsers send Sec-Fetch-Site only over TLS and to localhost; elsewhere the Origin has to do.
    if (const auto& site = request.headers.get("sec-fetch-site"); !site.empty()) {
        return site != "same-origin" && site != "none";
    }
    std::string_view origin = request.headers.get("origin");
    take_until(origin, "://");
    return request.headers.has("origin") && (origin.empty() || lower_case(origin) != lower_case(client.host));
}

}  // namespace gavel::web::http
