// Reads the Cookie header and writes Set-Cookie.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "web/http/fields.hpp"

namespace gavel::web::http {

[[nodiscard]] Fields parse_cookies(std::string_view header);

// For the whole site, and SameSite=Lax.
struct Cookie {
    enum class Readers { server, scripts_too };

    std::string name;
    std::string value;
    std::optional<std::chrono::seconds> lifetime;  // Empty: until the browser closes. Zero removes the cookie.
    bool secure = false;
    Readers readers = Readers::server;
};

[[nodiscard]] std::string to_header(const Cookie& cookie);

}  // namespace gavel::web::http
