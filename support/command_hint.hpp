// Names an option or a command inside a sentence that both the command line and a page may show.
#pragma once

#include <string_view>

#include "support/message.hpp"

namespace gavel {

inline constexpr std::string_view command_hint_pattern = " ({0})";

// An argument that `Message::english` writes in brackets, and that `Message::translated`, for pages, leaves out.
[[nodiscard]] inline Message command_hint(std::string_view typed) {
    return say(command_hint_pattern, typed);
}

}  // namespace gavel
