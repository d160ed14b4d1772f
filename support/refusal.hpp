// An expected "no", from any layer. It is thrown as Refused, and caught once for each request, command or job.
#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <type_traits>

#include "support/message.hpp"

namespace gavel {

struct Refusal : Message {
    enum class Kind { invalid, unauthenticated, forbidden, not_found, conflict, too_large, too_often, unavailable };

    Kind kind = Kind::invalid;
    std::chrono::seconds retry_after{};  // For too_often.
};

template <typename... Args>
[[nodiscard]] Refusal refuse(Refusal::Kind kind, std::string_view pattern, const Args&... arguments) {
    return {say(pattern, arguments...), kind};
}

struct Refused : std::runtime_error {
    explicit Refused(Refusal why) : std::runtime_error{why.english()}, refusal{std::move(why)} {}
    Refusal refusal;
};

// The commonest refusal, ready to throw.
template <typename... Args>
[[nodiscard]] Refused bad_input(std::string_view pattern, const Args&... arguments) {
    return Refused{refuse(Refusal::Kind::invalid, pattern, arguments...)};
}

// For a caller that can do without: what `read` returns, or nothing if it is refused.
template <typename Read>
[[nodiscard]] std::optional<std::invoke_result_t<Read>> unless_refused(const Read& read) {
    try {
        return read();
    } catch (const Refused&) {
        return std::nullopt;
    }
}

}  // namespace gavel
