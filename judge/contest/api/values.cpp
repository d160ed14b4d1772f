#include "judge/contest/api/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "judge/model/hash.hpp"

namespace gavel::contest::api {

std::string identifier(std::string_view name) {
    constexpr std::size_t longest = 36;
    constexpr std::size_t digest_length = 16;
    const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-'; };
    const bool valid = !name.empty() && name.size() <= longest && std::ranges::all_of(name, allowed) &&
                       !name.starts_with('-') && !name.starts_with('.') && !name.ends_with('.');
    return valid ? std::string{name} : "_" + hash_of(name).hex.substr(0, digest_length);
}

std::string reltime(Duration duration) {
    const std::chrono::hh_mm_ss parts{duration};
    return fmt::format("{}{}:{:02}:{:02}.{:03}", parts.is_negative() ? "-" : "", parts.hours().count(),
                       parts.minutes().count(), parts.seconds().count(), parts.subseconds().count());
}

}  // namespace gavel::contest::api
