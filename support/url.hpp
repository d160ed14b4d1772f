// Addresses of other sites.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gavel {

struct Url {
    std::string origin;  // The scheme, the host and any port.
    std::string target;  // The path and the query; empty if it has neither.
    bool https = false;
    bool loopback = false;

    // Whether nobody on the network can read or change what is sent there.
    [[nodiscard]] bool is_protected() const { return https || loopback; }
};

// Empty unless it is http or https, in ASCII, of at most 1,024 bytes, and without a user or a fragment.
[[nodiscard]] std::optional<Url> parse_url(std::string_view text);

}  // namespace gavel
