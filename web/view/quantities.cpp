#include "web/view/quantities.hpp"

#include <fmt/format.h>

#include <cmath>

#include "judge/model/dates.hpp"

namespace gavel::web {

std::string duration_text(std::chrono::milliseconds time) {
    return time < std::chrono::seconds{1} ? fmt::format("{} ms", time.count())
                                          : fmt::format("{} s", std::chrono::duration<double>{time}.count());
}

std::string size_text(ByteSize size) {
    if (size < kib(1)) {
        return fmt::format("{} B", size.bytes);
    }
    return size < mib(1) ? fmt::format("{} KiB", size.in_kib())
                         : fmt::format("{} MiB", std::round(static_cast<double>(size.in_kib()) / 102.4) / 10);
}

std::string score_text(double score) {
    return fmt::to_string(std::round(score * 100) / 100);
}

Data time_data(Time time, const std::string& zone_name) {
    return {{"iso", dates::format_in_zone("%Y-%m-%dT%H:%M:%SZ", time, "UTC")},
            {"local", dates::format_in_zone("%Y-%m-%d %H:%M:%S", time, zone_name)},
            {"zone", dates::format_in_zone("UTC%Ez", time, zone_name)}};
}

}  // namespace gavel::web
