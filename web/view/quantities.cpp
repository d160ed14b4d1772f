#include "web/view/quantities.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gavel::web {

std::string duration_text(std::chrono::milliseconds time) {
    return time < std::chrono::seconds{1} ? fmt::format("{} ms", time.count())
                                          : fmt::format("{} s", std::chrono::duration<double>{time}.count());
}

std::string score_text(double score) {
    return fmt::to_string(std::round(score * 100) / 100);
}

}  // namespace gavel::web
