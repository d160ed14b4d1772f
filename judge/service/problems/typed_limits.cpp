#include "judge/service/problems/typed_limits.hpp"

#include <algorithm>
#include <cmath>

#include "problems/limits.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

// As people write it: "1,5 s" is 1.5.
std::optional<double> typed_quantity(std::string_view typed, std::initializer_list<std::string_view> units) {
    std::string text = lower_case(trimmed(typed));
    const auto* unit = std::ranges::find_if(units, [&](std::string_view name) { return text.ends_with(name); });
    text.resize(text.size() - (unit == units.end() ? 0 : unit->size()));
    // A comma before three digits may part thousands.
    const auto comma = text.find(',');
    const bool is_point = comma != std::string::npos && trimmed(text.substr(comma + 1)).size() != 3;
    return number_in(is_point ? replaced(text, ",", ".") : text);
}

}  // namespace

std::optional<std::chrono::milliseconds> typed_time_limit(const std::optional<std::string>& typed) {
    if (!typed) {
        return std::nullopt;
    }
    const auto seconds = typed_quantity(*typed, {"s", "秒"});
    const auto most = problems::limits::time_limit.count();
    if (!seconds || *seconds < 0.001 || *seconds > static_cast<double>(most)) {
        throw bad_input("Give the time limit in seconds, such as 1.5, and at most {0}.", most);
    }
    return std::chrono::milliseconds{std::lround(*seconds * 1000)};
}

std::optional<ByteSize> typed_memory_limit(const std::optional<std::string>& typed) {
    if (!typed) {
        return std::nullopt;
    }
    const auto count = typed_quantity(*typed, {"mib", "mb", "m"});
    const auto most = problems::limits::memory_limit.in_mib();
    if (!count || *count < 1 || *count > static_cast<double>(most) || *count != std::floor(*count)) {
        throw bad_input("Give the memory limit in whole MB, such as 256, and at most {0}.", most);
    }
    return mib(static_cast<std::uint64_t>(*count));
}

}  // namespace gavel::service
