#include "web/http/cookies.hpp"

#include <fmt/core.h>

#include "web/http/syntax.hpp"

namespace gavel::web::http {

Fields parse_cookies(std::string_view header) {
    Fields cookies;
    while (!header.empty()) {
        auto pair = take_until(header, ";");
        if (pair.find('=') != std::string_view::npos) {
            const auto name = trimmed(take_until(pair, "="));
            cookies.add(std::string{name}, percent_decode(trimmed(pair)));
        }
    }
    return cookies;
}

std::string to_header(const Cookie& cookie) {
    auto header = fmt::format("{}={}; Path=/; {}SameSite=Lax", cookie.name, percent_encode(cookie.value),
                              cookie.readers == Cookie::Readers::server ? "HttpOnly; " : "");
    if (cookie.lifetime) {
        header += fmt::format("; Max-Age={}", cookie.lifetime->count());
    }
    return cookie.secure ? header + "; Secure" : header;
}

}  // namespace gavel::web::http
