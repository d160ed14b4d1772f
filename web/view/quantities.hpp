// Times, sizes and scores as pages show them.
#pragma once

#include <chrono>
#include <string>

#include "support/size_text.hpp"
#include "web/view/moments.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

[[nodiscard]] std::string duration_text(std::chrono::milliseconds time);  // "12 ms", "1.5 s"
[[nodiscard]] std::string score_text(double score);                       // At most two decimals.

}  // namespace gavel::web
