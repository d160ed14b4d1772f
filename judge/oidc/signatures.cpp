#include "judge/oidc/signatures.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cjose/cjose.h>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <memory>

#include "judge/oidc/claims.hpp"
#include "judge/oidc/failure.hpp"

namespace gavel::oidc {
namespace {

// Never "none", and never an HMAC, whose key could be made of a public one.
constexpr std::array<std::string_view, 9> allowed_algorithms{"RS256", "RS384", "RS512", "PS256", "PS384",
                                                             "PS512", "ES256", "ES384", "ES512"};

using Jws = std::unique_ptr<cjose_jws_t, void (*)(cjose_jws_t*)>;
using Jwk = std::unique_ptr<cjose_jwk_t, bool (*)(cjose_jwk_t*)>;

Jws imported_token(std::string_view token) {
    Jws jws{cjose_jws_import(token.data(), token.size(), nullptr), cjose_jws_release};
    if (!jws) {
        throw Failure{"the ID token is not a signed token"};
    }
    return jws;
}

std::string header_of(const Jws& jws, const char* name) {
    const char* value = cjose_header_get(cjose_jws_get_protected(jws.get()), name, nullptr);
    return value != nullptr ? value : "";
}

bool key_fits(const boost::json::object& key, const std::string& algorithm, const std::string& key_id) {
    return text_at(key, "kty") == (algorithm.starts_with("ES") ? "EC" : "RSA") &&
           (key_id.empty() || text_at(key, "kid") == key_id) &&
           (!key.contains("use") || text_at(key, "use") == "sig") &&
           (!key.contains("alg") || text_at(key, "alg") == algorithm);
}

bool is_signed_by(const Jws& jws, const boost::json::object& key) {
    const std::string text = boost::json::serialize(key);
    const Jwk jwk{cjose_jwk_import(text.data(), text.size(), nullptr), cjose_jwk_release};
    return jwk && cjose_jws_verify(jws.get(), jwk.get(), nullptr);
}

boost::json::object payload_of(const Jws& jws) {
    std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
    boost::system::error_code malformed;
    boost::json::value claims;
    if (cjose_jws_get_plaintext(jws.get(), &bytes, &size, nullptr)) {
        claims = boost::json::parse(std::string_view{reinterpret_cast<const char*>(bytes), size}, malformed);
    }
    if (!claims.is_object()) {
        throw Failure{"the ID token holds no claims"};
    }
    return std::move(claims.as_object());
}

}  // namespace

std::optional<boost::json::object> signed_claims(std::string_view token, const boost::json::array& keys) {
    const Jws jws = imported_token(token);
    const std::string algorithm = header_of(jws, "alg");
    if (std::ranges::find(allowed_algorithms, algorithm) == allowed_algorithms.end()) {
        throw Failure{"the ID token is not signed with an RSA or elliptic-curve key"};
    }
    const std::string key_id = header_of(jws, "kid");
    for (const auto& key : keys) {
        if (key.is_object() && key_fits(key.get_object(), algorithm, key_id) && is_signed_by(jws, key.get_object())) {
            return payload_of(jws);
        }
    }
    return std::nullopt;
}

std::string code_challenge(std::string_view verifier) {
    constexpr int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
    crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(verifier.data()), verifier.size());
    std::array<char, sodium_base64_ENCODED_LEN(crypto_hash_sha256_BYTES, variant)> text{};
    return sodium_bin2base64(text.data(), text.size(), digest.data(), digest.size(), variant);
}

}  // namespace gavel::oidc
