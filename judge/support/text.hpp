// Bytes on their way to a page, JSON or a terminal.
#pragma once

#include <string>
#include <string_view>

namespace gavel {

// Drops whatever is not valid UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view bytes);

// Writes control characters, line ends among them, as \xNN.
[[nodiscard]] std::string one_line(std::string_view text);

}  // namespace gavel
