// The client's side of OpenID Connect's authorization code flow. It knows nothing of accounts or browsers.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "config/settings.hpp"
#include "judge/model/time.hpp"
#include "support/guarded.hpp"

namespace gavel::oidc {

struct Metadata;

// One person's way to the provider and back.
struct Flow {
    std::string state;  // These three are random.
    std::string nonce;
    std::string verifier;
    Time began_at;
    std::shared_ptr<const Metadata> metadata;
};

// The query with which the provider sends her back.
struct Callback {
    std::string state;
    std::string code;
    std::string error;
    std::string issuer;
};

struct Person {
    std::string subject;
    boost::json::object claims;  // Of the ID token.
    std::string access_token;
};

// Thread-safe. Every method may wait some seconds for the provider, and throws Failure.
class Provider {
public:
    Provider(config::SignIn settings, std::string redirect_address)
        : settings_{std::move(settings)}, redirect_address_{std::move(redirect_address)} {}

    // At most seconds old, so that nobody is sent to a provider that is down.
    [[nodiscard]] std::shared_ptr<const Metadata> discover();
    [[nodiscard]] std::string authorization_address(const Flow& flow) const;
    // Empty if the person, or the provider, declined.
    [[nodiscard]] std::optional<Person> redeem(const Flow& flow, const Callback& callback);
    // The claims of the UserInfo endpoint, which is the only place where some providers give an address.
    [[nodiscard]] boost::json::object more_claims(const Flow& flow, const Person& person) const;
    // Tries all that can be tried without a person: discovery, the keys, and the client's id and secret.
    void check();

private:
    using Clock = std::chrono::steady_clock;

    struct Discovery {
        std::shared_ptr<const Metadata> metadata;  // Null after a failure.
        std::string failure;
        Clock::time_point fresh_until;
    };
    struct Keys {
        boost::json::array keys;
        Clock::time_point fresh_until;
        Clock::time_point next_search;  // For a key that is not among them.
    };

    [[nodiscard]] boost::json::object verified_claims(const Metadata& metadata, const std::string& token);

    config::SignIn settings_;
    std::string redirect_address_;
    Guarded<Discovery> discovery_;
    Guarded<Keys> keys_;
};

}  // namespace gavel::oidc
