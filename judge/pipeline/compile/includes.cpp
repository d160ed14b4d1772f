#include "judge/pipeline/compile/includes.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

constexpr std::size_t most_includes = 64;

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

void skip_any(std::string_view& text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

// A backslash at the end of a line joins it to the next, which can move the end of a comment.
bool may_join_lines(std::string_view comment) {
    for (std::size_t at = comment.find('\\'); at != std::string_view::npos; at = comment.find('\\', at + 1)) {
        if (at + 1 == comment.size() || static_cast<unsigned char>(comment[at + 1]) <= ' ') {
            return true;
        }
    }
    return false;
}

// Stops in front of a comment whose end is in doubt.
void skip_space_and_comments(std::string_view& text) {
    while (true) {
        skip_any(text, " \t\r\n");
        std::size_t end = std::string_view::npos;
        if (text.starts_with("//")) {
            end = text.find_first_of("\r\n");
        } else if (const auto close = text.starts_with("/*") ? text.find("*/", 2) : end; close != end) {
            end = close + 2;
        }
        if (end == std::string_view::npos || may_join_lines(text.substr(0, end))) {
            return;
        }
        text.remove_prefix(end);
    }
}

bool is_system_header(std::string_view name) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view{"_+./"}.find(static_cast<char>(c)) != std::string_view::npos;
    };
    return !name.empty() && name.size() < 100 && !name.starts_with('/') && name.find("..") == std::string_view::npos &&
           std::ranges::all_of(name, is_plain);
}

std::optional<std::string> take_include(std::string_view& text) {
    for (const std::string_view part : {"#", "include", "<"}) {
        skip_any(text, " \t");
        if (!take_prefix(text, part)) {
            return std::nullopt;
        }
    }
    const std::string_view name = text.substr(0, text.find('>'));
    text.remove_prefix(name.size());
    if (!take_prefix(text, ">") || !is_system_header(name)) {
        return std::nullopt;
    }
    // Whatever follows on the line belongs to this directive, even if it looks like another.
    skip_any(text, " \t");
    if (!text.starts_with('\r') && !text.starts_with('\n') && !text.starts_with("//")) {
        text = {};
    }
    return std::string{name};
}

}  // namespace

std::vector<std::string> leading_includes(std::string_view source) {
    std::vector<std::string> names;
    source = without_byte_order_mark(source);
    while (names.size() < most_includes) {
        skip_space_and_comments(source);
        auto name = take_include(source);
        if (!name) {
            break;
        }
        names.push_back(std::move(*name));
    }
    return names;
}

}  // namespace gavel::pipeline
