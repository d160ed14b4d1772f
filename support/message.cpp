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

}  // namespace gavel
