#include "support/message.hpp"

#include <fmt/args.h>

#include "support/command_hint.hpp"
#include "support/text.hpp"

namespace gavel {
namespace {

std::string written_out(const Message& message, const std::function<std::string(const std::string&)>& reword) {
    if (message.pattern.empty()) {
        return valid_utf8(message.quotation);
    }
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const Message& argument : message.arguments) {
        store.push_back(written_out(argument, reword));
    }
    return fmt::vformat(reword(message.pattern), store);
}

}  // namespace

std::string Message::english() const {
    return written_out(*this, std::identity{});
}

std::string Message::translated(const std::function<std::string(const std::string&)>& translate) const {
    return written_out(
        *this, [&](const std::string& text) { return text == command_hint_pattern ? std::string{} : translate(text); });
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
