// Picks pieces out of the messages of compilers and runtimes.
#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>
#include <vector>

#include "support/strings.hpp"

namespace gavel::explain {

[[nodiscard]] inline bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// What follows the first `open`, up to the next `close` or else the end. Empty without an `open`.
[[nodiscard]] inline std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
    const std::size_t at = text.find(open);
    if (at == std::string_view::npos) {
        return {};
    }
    text.remove_prefix(at + open.size());
    return text.substr(0, text.find(close));
}

// 0 when there is none.
[[nodiscard]] inline int number_after(std::string_view text, std::string_view open) {
    const std::string_view rest = between(text, open, "\n");
    int number = 0;
    std::from_chars(rest.data(), rest.data() + rest.size(), number);
    return number;
}

}  // namespace gavel::explain
