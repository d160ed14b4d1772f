// An expected "no", from any layer. A use case returns it as a value; a reader deep in a file throws it as Refused.
#pragma once

#include <boost/system/result.hpp>

#include <chrono>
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

template <typename T = void>
using OrRefusal = boost::system::result<T, Refusal>;

// OrRefusal::value() throws it too, for callers that report every refusal in one place.
struct Refused : std::runtime_error {
    explicit Refused(Refusal why) : std::runtime_error{why.english()}, refusal{std::move(why)} {}
    Refusal refusal;
};

[[noreturn]] inline void throw_exception_from_error(const Refusal& refusal, const boost::source_location& /*where*/) {
    throw Refused{refusal};
}

// The commonest refusal, ready to throw.
template <typename... Args>
[[nodiscard]] Refused bad_input(std::string_view pattern, const Args&... arguments) {
    return Refused{refuse(Refusal::Kind::invalid, pattern, arguments...)};
}

// What `work` returns, or the refusal that it throws: so code with many checks can be written straight down.
template <typename Work>
[[nodiscard]] OrRefusal<std::invoke_result_t<Work>> refusing(const Work& work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Refused& refused) {
        return refused.refusal;
    }
}

}  // namespace gavel
