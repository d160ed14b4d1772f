// Bytes on their way to a page, JSON or a terminal.
#pragma once

#include <string>
#include <string_view>

namespace gavel {

// Drops whatever is not valid UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view bytes);

// Writes control characters, line ends among them, as \xNN.
[[nodiscard]] std::string one_line(std::string_view text);

// Whether it is valid UTF-8 of at most so many characters, none of them a control character.
[[nodiscard]] bool is_plain_line(std::string_view text, std::size_t most_characters);

}  // namespace gavel
