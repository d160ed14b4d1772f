// Signed tokens, and the proof key of a code.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace gavel::oidc {

// The claims of a token that one of these JSON Web Keys has signed; empty if none has. Throws Failure for a token
// that is malformed, or whose algorithm is not an asymmetric one.
[[nodiscard]] std::optional<boost::json::object> signed_claims(std::string_view token, const boost::json::array& keys);

// By the method S256 of RFC 7636.
[[nodiscard]] std::string code_challenge(std::string_view verifier);

}  // namespace gavel::oidc
