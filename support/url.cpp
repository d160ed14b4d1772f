#include "support/url.hpp"

#include <event2/http.h>

#include <algorithm>
#include <memory>

#include "support/strings.hpp"

namespace gavel {

std::optional<Url> parse_url(std::string_view text) {
    constexpr std::size_t longest_url = 1024;
    if (text.size() > longest_url || !std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; })) {
        return std::nullopt;
    }
    const std::unique_ptr<evhttp_uri, void (*)(evhttp_uri*)> uri{evhttp_uri_parse(std::string{text}.c_str()),
                                                                 evhttp_uri_free};
    const bool https = text.starts_with("https://");
    if (!uri || !(https || text.starts_with("http://")) || evhttp_uri_get_host(uri.get()) == nullptr ||
        evhttp_uri_get_userinfo(uri.get()) != nullptr || evhttp_uri_get_fragment(uri.get()) != nullptr) {
        return std::nullopt;
    }
    const std::string host = lower_case(evhttp_uri_get_host(uri.get()));
    if (host.empty()) {
        return std::nullopt;
    }
    const std::size_t end_of_origin = std::min(text.size(), text.find_first_of("/?", text.find("//") + 2));
    return Url{.origin = std::string{text.substr(0, end_of_origin)},
               .target = std::string{text.substr(end_of_origin)},
               .https = https,
               .loopback = host == "localhost" || host == "127.0.0.1" || host == "[::1]"};
}

}  // namespace gavel
