// Times, sizes and scores as pages show them.
#pragma once

#include <chrono>
#include <string>

#include "judge/model/time.hpp"
#include "support/byte_size.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

[[nodiscard]] std::string duration_text(std::chrono::milliseconds time);  // "12 ms", "1.5 s"
[[nodiscard]] std::string size_text(ByteSize size);                       // "640 KiB", "3.2 MiB"
[[nodiscard]] std::string score_text(double score);                       // At most two decimals.

// For the partial parts/time.
[[nodiscard]] Data time_data(Time time, const std::string& zone_name);

}  // namespace gavel::web
