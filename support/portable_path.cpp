#include "support/portable_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "support/strings.hpp"

namespace gavel {
namespace {

// With any extension.
bool names_a_device(std::string_view name) {
    constexpr std::array<std::string_view, 4> devices{"con", "prn", "aux", "nul"};
    const auto stem = lower_case(name.substr(0, name.find('.')));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         std::isdigit(static_cast<unsigned char>(stem.back())) != 0;
    return is_port || std::ranges::count(devices, stem) > 0;
}

std::string portable_name(std::string_view name) {
    constexpr std::string_view refused = "\\:*?\"<>|%";
    std::string escaped;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const auto byte = static_cast<unsigned char>(name[i]);
        const bool bad_end = i + 1 == name.size() && (byte == '.' || byte == ' ');
        const bool bad = byte < ' ' || refused.find(name[i]) != std::string_view::npos || bad_end ||
                         (i == 0 && names_a_device(name));
        escaped += bad ? fmt::format("%{:02X}", byte) : std::string{name[i]};
    }
    return escaped;
}

}  // namespace

std::string portable_path(std::string_view path) {
    std::string portable;
    while (!path.empty()) {
        const auto name = take_until(path, "/");
        portable += (portable.empty() ? "" : "/") + (name.empty() ? "%2F" : portable_name(name));
    }
    return portable;
}

}  // namespace gavel
