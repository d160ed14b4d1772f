// For a test that looks into a refusal, or goes on after one.
#pragma once

#include <functional>
#include <optional>

#include "support/refusal.hpp"

namespace gavel::tests {

// Empty if `act` is not refused.
inline std::optional<Refusal> refusal_of(const std::function<void()>& act) {
    try {
        act();
    } catch (const Refused& error) {
        return error.refusal;
    }
    return std::nullopt;
}

}  // namespace gavel::tests
