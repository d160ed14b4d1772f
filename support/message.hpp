// A sentence for a person, kept apart from its arguments so that it can be stored now and translated later.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace gavel {

struct Message {
    // English, with {0}, {1}, ... for the arguments; the key of its translations. Empty for a quotation.
    std::string pattern;
    std::vector<Message> arguments;
    std::string quotation;  // Users' text, a name or a number: shown as it is.

    [[nodiscard]] bool empty() const { return pattern.empty() && quotation.empty(); }
    [[nodiscard]] std::string english() const;
    [[nodiscard]] std::string translated(const std::function<std::string(const std::string&)>& translate) const;
    friend bool operator==(const Message&, const Message&) = default;
};

template <typename T>
[[nodiscard]] Message as_message(const T& value) {
    if constexpr (std::is_base_of_v<Message, T>) {
        return value;
    } else {
        return {.quotation = fmt::format("{}", value)};
    }
}

// An argument that is a Message is translated too.
template <typename... Args>
[[nodiscard]] Message say(std::string_view pattern, const Args&... arguments) {
    return {.pattern = std::string{pattern}, .arguments = {as_message(arguments)...}};
}

// Those that are not empty, one after another.
[[nodiscard]] Message joined(const std::vector<Message>& messages, std::string_view separator = "");
// The first twenty one after another, and how many more there are.
[[nodiscard]] Message first_few(const std::vector<Message>& messages, std::string_view separator);

// Marks English that is translated later, so that the check for missing translations finds it.
[[nodiscard]] constexpr std::string_view translatable(std::string_view english) {
    return english;
}

}  // namespace gavel
