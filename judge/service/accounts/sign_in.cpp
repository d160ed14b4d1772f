#include "judge/service/accounts/sign_in.hpp"

#include <algorithm>
#include <map>

#include "judge/oidc/claims.hpp"
#include "judge/oidc/failure.hpp"
#include "judge/service/accounts/school_accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/store/school_accounts.hpp"
#include "support/log.hpp"
#include "support/text.hpp"

namespace gavel::service {

struct SignInState {
    explicit SignInState(const config::SignIn& settings) : provider{settings, redirect_address(settings)} {}

    oidc::Provider provider;
    // By the hash of the state and the browser's secret, so that neither finds one alone.
    Guarded<std::map<Hash, PendingSignIn>> pending;
};

namespace {

// For each address, which a whole lecture hall may share. One address alone cannot fill the table.
constexpr int sign_ins_per_minute = 1000;
constexpr std::size_t most_pending_sign_ins = 20'000;
constexpr std::size_t longest_page_to_return_to = 2048;
constexpr std::size_t longest_identity_label = 255;

std::shared_ptr<SignInState> sign_in_state(App& app) {
    if (!app.settings.sign_in.is_on()) {
        throw Refused{refuse(Refusal::Kind::not_found, "There is nothing at this address.")};
    }
    return app.sign_in_state.get({}, {}, [&] { return std::make_shared<SignInState>(app.settings.sign_in); });
}

Hash pending_key(std::string_view state, std::string_view browser) {
    return hash_of(fmt::format("{} {}", hash_of(state).hex, browser));
}

bool is_overdue(const PendingSignIn& pending, Time now) {
    return now - pending.flow.began_at > sign_in_life;
}

Refused sign_in_expired() {
    return Refused{
        refuse(Refusal::Kind::forbidden,
               "That login has expired, was used already, or began in another browser. Please start again.")};
}

// The reason goes to the log: it is of no use to a student, and would help someone who is forging a token.
template <typename Ask>
auto asking_provider(const Ask& ask) {
    try {
        return ask();
    } catch (const oidc::Unreachable& failure) {
        log::warning("school login failed: {}", failure.what());
        throw Refused{refuse(Refusal::Kind::unavailable,
                             "Your school's login service cannot be reached just now. Try again in a few minutes.")};
    } catch (const oidc::Failure& failure) {
        log::warning("school login failed: {}", failure.what());
        throw Refused{refuse(Refusal::Kind::forbidden,
                             "The answer of your school's login service could not be verified. Try again. If it keeps "
                             "happening, the admin finds the reason in the log.")};
    }
}

// Fills in what is still missing. An address and the word that it is verified must come from the same claims.
void read_identity(const config::SignIn& settings, const boost::json::object& claims, SchoolIdentity& identity) {
    if (identity.address.empty()) {
        identity.address = oidc::vouched_address(claims, settings.issuer);
    }
    if (identity.claim.empty() && !settings.account_claim.empty()) {
        identity.claim =
            settings.account_claim == "email" ? identity.address : oidc::text_at(claims, settings.account_claim);
    }
    for (const std::string& label : {identity.address, identity.claim, oidc::text_at(claims, "email"),
                                     oidc::text_at(claims, "preferred_username")}) {
        if (identity.label.empty() && is_plain_line(label, longest_identity_label)) {
            identity.label = label;
        }
    }
}

SchoolIdentity identity_of(App& app, const oidc::Flow& flow, const oidc::Person& person) {
    const config::SignIn& settings = app.settings.sign_in;
    SchoolIdentity identity{.subject = person.subject};
    read_identity(settings, person.claims, identity);
    const bool incomplete =
        !person.claims.contains("email") || (identity.claim.empty() && !settings.account_claim.empty());
    if (incomplete && !store::find_school_account(app.db(), settings.issuer, person.subject)) {
        read_identity(settings, sign_in_state(app)->provider.more_claims(flow, person), identity);
    }
    if (identity.label.empty()) {
        identity.label = person.subject;
    }
    return identity;
}

}  // namespace

std::string begin_sign_in(App& app, const SignInWish& wish, std::string_view address, Time now) {
    const auto state = sign_in_state(app);
    app.rate_limit.take(fmt::format("sign in {}", address), sign_ins_per_minute, now);
    const auto metadata = asking_provider([&] { return state->provider.discover(); });
    PendingSignIn begun{wish, oidc::Flow{random_token(), random_token(), random_token(), now, metadata}};
    if (begun.wish.next.size() > longest_page_to_return_to) {
        begun.wish.next = "/";
    }
    const auto pending = state->pending.lock();
    std::erase_if(*pending, [&](const auto& entry) { return is_overdue(entry.second, now); });
    if (pending->size() >= most_pending_sign_ins) {
        // Refusing instead would let two addresses keep the whole school from logging in.
        const auto began_at = [](const auto& entry) { return entry.second.flow.began_at; };
        pending->erase(std::ranges::min_element(*pending, {}, began_at));
    }
    pending->emplace(pending_key(begun.flow.state, wish.browser), begun);
    return state->provider.authorization_address(begun.flow);
}

PendingSignIn take_sign_in(App& app, const std::string& state, std::string_view browser, Time now) {
    auto taken = sign_in_state(app)->pending.lock()->extract(pending_key(state, browser));
    if (taken.empty() || is_overdue(taken.mapped(), now)) {
        throw sign_in_expired();
    }
    return std::move(taken.mapped());
}

User finish_sign_in(App& app, const Viewer& viewer, const PendingSignIn& pending, const oidc::Callback& callback) {
    const auto& connecting = pending.wish.connecting;
    if (connecting && !viewer.is(*connecting)) {
        throw sign_in_expired();
    }
    const SchoolIdentity identity = asking_provider([&] {
        const auto person = sign_in_state(app)->provider.redeem(pending.flow, callback);
        if (!person) {
            throw Refused{
                refuse(Refusal::Kind::forbidden, "The login was cancelled, or your school did not allow it.")};
        }
        return identity_of(app, pending.flow, *person);
    });
    if (!connecting) {
        return account_for(app, identity, viewer.now);
    }
    connect_school_account(app, viewer.user.value(), identity, viewer.now);
    return viewer.user.value();
}

std::string redirect_address(const config::SignIn& settings) {
    return settings.site_url + std::string{sign_in_callback_path};
}

std::optional<std::string> provider_trouble(const config::SignIn& settings) {
    try {
        oidc::Provider{settings, redirect_address(settings)}.check();
        return std::nullopt;
    } catch (const oidc::Failure& failure) {
        return failure.what();
    }
}

}  // namespace gavel::service
