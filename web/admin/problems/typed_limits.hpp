// The limits that the forms for importing and for editing both ask for.
#pragma once

#include <chrono>
#include <optional>

#include "support/byte_size.hpp"
#include "web/http/request.hpp"

namespace gavel::web {

// A field that is left empty gives nothing. These throw Refused for what is no such number.
[[nodiscard]] std::optional<std::chrono::milliseconds> typed_time_limit(const http::Request& request);
[[nodiscard]] std::optional<ByteSize> typed_memory_limit(const http::Request& request);

}  // namespace gavel::web
