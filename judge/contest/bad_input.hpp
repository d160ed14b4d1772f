// What the readers of times, rosters and feeds throw. Services turn it into a refusal.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::contest {

struct BadInput : std::runtime_error {
    using std::runtime_error::runtime_error;

    std::string pattern;  // English, with {0}, {1}, ... for the arguments; the key of its translations.
    std::vector<std::string> arguments;
};

template <typename... Args>
[[nodiscard]] BadInput bad_input(std::string_view pattern, const Args&... arguments) {
    BadInput error{fmt::format(fmt::runtime(pattern), arguments...)};
    error.pattern = pattern;
    error.arguments = {fmt::format("{}", arguments)...};
    return error;
}

}  // namespace gavel::contest
