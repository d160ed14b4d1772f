// Why a provider's word cannot be had or believed.
#pragma once

#include <stdexcept>

namespace gavel::oidc {

// The text is for the log and for doctor. It holds no secret, code or token.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The provider is away or broken. Asking again may help.
struct Unreachable : Failure {
    using Failure::Failure;
};

}  // namespace gavel::oidc
