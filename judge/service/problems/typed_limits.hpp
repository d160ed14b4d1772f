// The limits that importing and editing both ask for, in a form or as flags.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "support/byte_size.hpp"

namespace gavel::service {

// Both throw Refused for what is no such number.
[[nodiscard]] std::optional<std::chrono::milliseconds> typed_time_limit(const std::optional<std::string>& typed);
[[nodiscard]] std::optional<ByteSize> typed_memory_limit(const std::optional<std::string>& typed);

}  // namespace gavel::service
