// Picks pieces out of the messages of compilers and runtimes.
#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>
#include <vector>

namespace gavel::pipeline {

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

// Without their line ends.
[[nodiscard]] inline std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

}  // namespace gavel::pipeline
