#include "support/message.hpp"

#include <fmt/args.h>

#include "support/text.hpp"

namespace gavel {

std::string Message::english() const {
    return translated(std::identity{});
}

std::string Message::translated(const std::function<std::string(const std::string&)>& translate) const {
    if (pattern.empty()) {
        return valid_utf8(quotation);
    }
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const Message& argument : arguments) {
        store.push_back(argument.translated(translate));
    }
    return fmt::vformat(translate(pattern), store);
}

Message joined(const std::vector<Message>& messages, std::string_view separator) {
    Message list;
    for (const Message& message : messages) {
        if (!message.empty()) {
            list.pattern += fmt::format("{}{{{}}}", list.empty() ? "" : separator, list.arguments.size());
            list.arguments.push_back(message);
        }
    }
    return list.arguments.size() == 1 ? list.arguments.front() : list;
}

Message first_few(const std::vector<Message>& messages, std::string_view separator) {
    constexpr std::ptrdiff_t most = 20;
    std::vector few(messages.begin(), messages.begin() + std::min(most, std::ssize(messages)));
    if (std::ssize(messages) > most) {
        few.push_back(say("and {0} more", std::ssize(messages) - most));
    }
    return joined(few, separator);
}

}  // namespace gavel
