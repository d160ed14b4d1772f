// Text a line at a time, whichever system saved it.
#pragma once

#include <algorithm>
#include <string_view>

namespace gavel {

// Removes the first line from the text, and returns it without its LF, CRLF or CR.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line{text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; })};
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

}  // namespace gavel
