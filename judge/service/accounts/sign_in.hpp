// Logging in through the school's provider. Each function may wait some seconds for it.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "config/settings.hpp"
#include "judge/model/user.hpp"
#include "judge/oidc/provider.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

inline constexpr std::string_view sign_in_path = "/login/school";
inline constexpr std::string_view sign_in_callback_path = "/login/school/callback";
// How long a person may stay at the provider.
inline constexpr std::chrono::minutes sign_in_life{15};

struct SignInWish {
    std::string browser;               // A secret that only her browser holds, and must bring back.
    std::string next;                  // The page that she asked for.
    std::optional<UserId> connecting;  // The account to connect instead of logging in. She has given its password.
};

// Returns the provider's address to send her to.
[[nodiscard]] std::string begin_sign_in(App& app, const SignInWish& wish, std::string_view address, Time now);

struct PendingSignIn {
    SignInWish wish;
    oidc::Flow flow;
};

// Hands out each sign-in once, and only to the browser that began it.
[[nodiscard]] PendingSignIn take_sign_in(App& app, const std::string& state, std::string_view browser, Time now);
// Returns the account that the provider has proved to be hers, or that she has connected.
User finish_sign_in(App& app, const Viewer& viewer, const PendingSignIn& pending, const oidc::Callback& callback);

// What the admin registers with the provider.
[[nodiscard]] std::string redirect_address(const config::SignIn& settings);
// For doctor. Empty if all that can be tried without a person works.
[[nodiscard]] std::optional<std::string> provider_trouble(const config::SignIn& settings);

}  // namespace gavel::service
