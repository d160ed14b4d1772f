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

Message first_few(const std::vector<Message>& messages, std::string_view separator) {
    constexpr std::size_t most = 20;
    Message list;
    for (std::size_t i = 0; i < messages.size() && i <= most; ++i) {
        list.pattern += fmt::format("{}{{{}}}", i == 0 ? "" : separator, i);
        list.arguments.push_back(i < most ? messages[i] : say("and {0} more", messages.size() - most));
    }
    return list;
}

}  // namespace gavel
