// What a provider says about a person, and when to believe it. Pure.
#pragma once

#include <boost/json/object.hpp>

#include <chrono>
#include <string>
#include <string_view>

#include "judge/model/time.hpp"

namespace gavel::oidc {

inline constexpr std::string_view google_issuer = "https://accounts.google.com";
// By how much the provider's clock may differ from ours.
inline constexpr std::chrono::seconds clock_leeway{60};

// A member that is text or a whole number. Empty for anything else.
[[nodiscard]] std::string text_at(const boost::json::object& object, std::string_view name);

struct Expected {
    std::string issuer;
    std::string client_id;
    std::string nonce;
    Time began_at;  // When the person was sent to the provider.
};

// Checks the claims of an ID token as OpenID Connect Core 3.1.3.7 asks. Throws Failure.
void check_claims(const boost::json::object& claims, const Expected& expected, Time now);

// The person's e-mail address if the provider vouches that it is hers. Otherwise empty.
[[nodiscard]] std::string vouched_address(const boost::json::object& claims, std::string_view issuer);

}  // namespace gavel::oidc
