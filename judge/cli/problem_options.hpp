// Options that both importing and editing a problem take.
#pragma once

#include <chrono>
#include <optional>

#include "judge/cli/command.hpp"
#include "problems/limits.hpp"
#include "support/refusal.hpp"

namespace gavel::cli {

inline const Parameter time_limit_parameter{"--time-limit", Parameter::Kind::optional, "CPU time for each test",
                                            "SECONDS"};
inline const Parameter memory_limit_parameter{"--memory-limit", Parameter::Kind::optional, "Memory for each test",
                                              "MIB"};
inline const Parameter hidden_parameter{"--hidden", Parameter::Kind::flag,
                                        "Open it only to the entrants of work that holds it"};
inline const Parameter visible_parameter{"--visible", Parameter::Kind::flag, "Publish it, for anyone to solve"};

[[nodiscard]] inline std::optional<bool> visible_option(const Invocation& call) {
    if (call.flag("--hidden") && call.flag("--visible")) {
        throw bad_input("Give either --hidden or --visible.");
    }
    return call.flag("--hidden") || call.flag("--visible") ? std::optional{call.flag("--visible")} : std::nullopt;
}

[[nodiscard]] inline std::optional<std::chrono::milliseconds> time_limit_option(const Invocation& call) {
    const auto seconds = call.real("--time-limit", 0.001, static_cast<double>(problems::limits::time_limit.count()));
    return seconds
               ? std::optional{std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>{*seconds})}
               : std::nullopt;
}

[[nodiscard]] inline std::optional<ByteSize> memory_limit_option(const Invocation& call) {
    const auto count = call.integer("--memory-limit", 1, problems::limits::memory_limit.in_mib());
    return count ? std::optional{mib(*count)} : std::nullopt;
}

}  // namespace gavel::cli
