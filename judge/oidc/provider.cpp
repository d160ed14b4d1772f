#include "judge/oidc/provider.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/oidc/claims.hpp"
#include "judge/oidc/failure.hpp"
#include "judge/oidc/requests.hpp"
#include "judge/oidc/signatures.hpp"

namespace gavel::oidc {

struct Metadata {
    Url authorization;
    Url token;
    Url keys;
    std::optional<Url> user_info;
    bool secret_in_form = false;  // client_secret_post. The default is client_secret_basic.
    bool names_itself = false;    // In each callback, by RFC 9207.
};

namespace {

constexpr std::chrono::seconds discovery_life{2};
// A key that the provider has withdrawn works no longer than this.
constexpr std::chrono::hours keys_life{1};
constexpr std::chrono::seconds pause_between_key_searches{10};
constexpr std::size_t longest_quotation = 200;

bool lists(const boost::json::object& document, std::string_view name, std::string_view item) {
    const auto* list = document.if_contains(name);
    return list != nullptr && list->is_array() && std::ranges::count(list->get_array(), boost::json::value(item)) > 0;
}

Metadata fetch_metadata(const std::string& issuer) {
    Url address = parse_url(issuer).value();
    address.target += issuer.ends_with('/') ? ".well-known/openid-configuration" : "/.well-known/openid-configuration";
    const boost::json::object document = fetch_document(address);
    if (const std::string named = text_at(document, "issuer"); named != issuer) {
        throw Failure{fmt::format("the provider calls itself {}, but sign_in.issuer is {}",
                                  named.substr(0, longest_quotation), issuer)};
    }
    const auto endpoint = [&](std::string_view name) {
        const auto url = parse_url(text_at(document, name));
        if (!url || !(address.https ? url->https : url->is_protected())) {
            throw Failure{fmt::format("the provider's {} is no HTTPS address", name)};
        }
        return *url;
    };
    Metadata metadata;
    metadata.authorization = endpoint("authorization_endpoint");
    metadata.token = endpoint("token_endpoint");
    metadata.keys = endpoint("jwks_uri");
    if (document.contains("userinfo_endpoint")) {
        metadata.user_info = endpoint("userinfo_endpoint");
    }
    constexpr std::string_view methods = "token_endpoint_auth_methods_supported";
    metadata.secret_in_form =
        lists(document, methods, "client_secret_post") && !lists(document, methods, "client_secret_basic");
    const auto* names_itself = document.if_contains("authorization_response_iss_parameter_supported");
    metadata.names_itself = names_itself != nullptr && names_itself->is_bool() && names_itself->get_bool();
    return metadata;
}

boost::json::array fetch_keys(const Metadata& metadata) {
    const boost::json::object document = fetch_document(metadata.keys);
    const auto* keys = document.if_contains("keys");
    if (keys == nullptr || !keys->is_array() || keys->get_array().empty()) {
        throw Failure{"the provider publishes no keys"};
    }
    return keys->get_array();
}

JsonReply exchange_code(const config::SignIn& client, const Metadata& metadata, Parameters form) {
    form.emplace_back("grant_type", "authorization_code");
    if (metadata.secret_in_form) {
        form.emplace_back("client_id", client.client_id);
        form.emplace_back("client_secret", client.client_secret);
    }
    JsonReply reply =
        ask(metadata.token, metadata.secret_in_form ? "" : basic_authorization(client.client_id, client.client_secret),
            form);
    if (const std::string error = text_at(reply.body, "error");
        error == "invalid_client" || error == "unauthorized_client") {
        throw Failure{"the provider refuses sign_in.client_id or sign_in.client_secret, which may have expired"};
    }
    return reply;
}

}  // namespace

std::shared_ptr<const Metadata> Provider::discover() {
    // A crowd waits for one request, and shares its failure too.
    const auto known = discovery_.lock();
    if (Clock::now() >= known->fresh_until) {
        try {
            known->metadata = std::make_shared<const Metadata>(fetch_metadata(settings_.issuer));
        } catch (const Failure& failure) {
            known->metadata = nullptr;
            known->failure = failure.what();
        }
        known->fresh_until = Clock::now() + discovery_life;
    }
    if (!known->metadata) {
        throw Unreachable{known->failure};
    }
    return known->metadata;
}

std::string Provider::authorization_address(const Flow& flow) const {
    Parameters query{{"response_type", "code"},
                     {"client_id", settings_.client_id},
                     {"redirect_uri", redirect_address_},
                     {"state", flow.state},
                     {"nonce", flow.nonce},
                     {"code_challenge", code_challenge(flow.verifier)},
                     {"code_challenge_method", "S256"}};
    std::string scope = "openid";
    for (const std::string& more : settings_.scopes) {
        scope += " " + more;
    }
    query.emplace_back("scope", scope);
    // The provider's session outlasts ours, and must not let in whoever comes next to the computer. With max_age the
    // token says when she logged in. Google offers no more than to ask which account is meant.
    if (settings_.issuer == google_issuer) {
        query.emplace_back("prompt", "select_account");
    } else {
        query.emplace_back("prompt", "login");
        query.emplace_back("max_age", std::to_string(clock_leeway.count()));
    }
    const Url& url = flow.metadata->authorization;
    return url.origin + url.target + (url.target.find('?') == std::string::npos ? '?' : '&') + url_encoded(query);
}

std::optional<Person> Provider::redeem(const Flow& flow, const Callback& callback) {
    if (callback.issuer != settings_.issuer && (flow.metadata->names_itself || !callback.issuer.empty())) {
        throw Failure{"the callback is not from this issuer"};
    }
    if (callback.error == "access_denied") {
        return std::nullopt;
    }
    if (callback.error == "server_error" || callback.error == "temporarily_unavailable") {
        throw Unreachable{"the provider reports " + callback.error};
    }
    if (!callback.error.empty() || callback.code.empty()) {
        throw Failure{"the provider gave no code: " + callback.error.substr(0, longest_quotation)};
    }
    const JsonReply reply =
        exchange_code(settings_, *flow.metadata,
                      {{"code", callback.code}, {"redirect_uri", redirect_address_}, {"code_verifier", flow.verifier}});
    if (reply.status != 200) {
        throw Failure{"the provider refuses the code: " + text_at(reply.body, "error").substr(0, longest_quotation)};
    }
    boost::json::object claims = verified_claims(*flow.metadata, text_at(reply.body, "id_token"));
    check_claims(claims, Expected{settings_.issuer, settings_.client_id, flow.nonce, flow.began_at}, current_time());
    return Person{text_at(claims, "sub"), std::move(claims), text_at(reply.body, "access_token")};
}

boost::json::object Provider::more_claims(const Flow& flow, const Person& person) const {
    if (!flow.metadata->user_info) {
        return {};
    }
    boost::json::object claims = fetch_document(*flow.metadata->user_info, "Bearer " + person.access_token);
    if (text_at(claims, "sub") != person.subject) {
        throw Failure{"the UserInfo is about another subject"};
    }
    return claims;
}

void Provider::check() {
    const auto metadata = discover();
    std::ignore = fetch_keys(*metadata);
    // Most providers look at the client before the code, so a made-up code shows whether the secret is right.
    const std::string made_up = code_challenge("doctor");
    std::ignore = exchange_code(settings_, *metadata,
                                {{"code", made_up}, {"redirect_uri", redirect_address_}, {"code_verifier", made_up}});
}

boost::json::object Provider::verified_claims(const Metadata& metadata, const std::string& token) {
    const auto known = keys_.lock();
    const auto now = Clock::now();
    const bool fresh = now < known->fresh_until;
    auto claims = fresh ? signed_claims(token, known->keys) : std::nullopt;
    if (!claims && (!fresh || now >= known->next_search)) {
        if (fresh) {
            known->next_search = now + pause_between_key_searches;
        }
        known->keys = fetch_keys(metadata);
        known->fresh_until = now + keys_life;
        claims = signed_claims(token, known->keys);
    }
    if (!claims) {
        throw Failure{"the ID token's signature fits none of the provider's keys"};
    }
    return std::move(*claims);
}

}  // namespace gavel::oidc
