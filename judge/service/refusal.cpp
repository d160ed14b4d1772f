#include "judge/service/refusal.hpp"

#include <fmt/args.h>

#include "judge/support/text.hpp"

namespace gavel::service {

std::string Refusal::message(std::string_view translated) const {
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const std::string& argument : arguments) {
        store.push_back(argument);
    }
    return valid_utf8(fmt::vformat(translated, store));
}

}  // namespace gavel::service
