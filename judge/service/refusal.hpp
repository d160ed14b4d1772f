// An expected "no" from a use case, as a value.
#pragma once

#include <boost/system/result.hpp>
#include <fmt/format.h>

#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

namespace gavel::service {

struct Refusal {
    enum class Kind { invalid, unauthenticated, forbidden, not_found, conflict, too_large, too_often, unavailable };

    Kind kind = Kind::invalid;
    std::string pattern;  // English, with {0}, {1}, ... for the arguments; the key of its translations.
    std::vector<std::string> arguments;
    std::chrono::seconds retry_after{};  // For too_often.

    // With the arguments put into the pattern, or into a translation of it.
    [[nodiscard]] std::string message() const { return message(pattern); }
    [[nodiscard]] std::string message(std::string_view translated) const;
};

template <typename... Args>
[[nodiscard]] Refusal refuse(Refusal::Kind kind, std::string_view pattern, const Args&... arguments) {
    return {.kind = kind, .pattern = std::string{pattern}, .arguments = {fmt::format("{}", arguments)...}};
}

template <typename T = void>
using OrRefusal = boost::system::result<T, Refusal>;

// What OrRefusal::value() throws, for callers that report every refusal in one place.
struct Refused : std::runtime_error {
    explicit Refused(Refusal why) : std::runtime_error{why.message()}, refusal{std::move(why)} {}
    Refusal refusal;
};

[[noreturn]] inline void throw_exception_from_error(const Refusal& refusal, const boost::source_location& /*where*/) {
    throw Refused{refusal};
}

}  // namespace gavel::service
