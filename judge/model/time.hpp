// Instants, in UTC.
#pragma once

#include <chrono>

namespace gavel {

using Time = std::chrono::sys_time<std::chrono::milliseconds>;

[[nodiscard]] inline Time current_time() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

}  // namespace gavel
