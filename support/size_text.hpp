// A size as people say it.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "support/byte_size.hpp"

namespace gavel {

// "640 KB", "3.2 MB", "2 GB". Each unit is 1,024 of the one before, as in a problem's statement.
[[nodiscard]] inline std::string size_text(ByteSize size) {
    if (size < mib(1)) {
        return size < kib(1) ? fmt::format("{} B", size.bytes) : fmt::format("{} KB", size.in_kib());
    }
    // A limit must not be rounded to a tenth of a gigabyte.
    const bool in_gigabytes = size >= mib(1024) && size.bytes % mib(512).bytes == 0;
    const double count = static_cast<double>(in_gigabytes ? size.in_mib() : size.in_kib()) / 1024;
    return fmt::format("{} {}", std::round(count * 10) / 10, in_gigabytes ? "GB" : "MB");
}

}  // namespace gavel
