#include "judge/oidc/claims.hpp"

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/core.h>

#include <optional>

#include "judge/oidc/failure.hpp"
#include "support/strings.hpp"

namespace gavel::oidc {
namespace {

constexpr std::size_t longest_subject = 255;

// Any number fits, however large a token makes it.
using ClaimedTime = std::chrono::sys_time<std::chrono::duration<double>>;

std::optional<ClaimedTime> time_at(const boost::json::object& claims, std::string_view name) {
    const auto* value = claims.if_contains(name);
    if (value == nullptr || !value->is_number()) {
        return std::nullopt;
    }
    return ClaimedTime{ClaimedTime::duration{value->to_number<double>()}};
}

// Some providers put the word in quotes.
bool is_affirmed(const boost::json::object& claims, std::string_view name) {
    const auto* value = claims.if_contains(name);
    return value != nullptr && (value->is_bool() ? value->get_bool() : text_at(claims, name) == "true");
}

// A token that another audience shares could have been obtained by that one.
bool is_only_for(const boost::json::object& claims, const std::string& client_id) {
    const auto* audience = claims.if_contains("aud");
    if (audience != nullptr && audience->is_array() && audience->get_array().size() == 1) {
        audience = &audience->get_array().front();
    }
    return audience != nullptr && audience->is_string() && std::string_view{audience->get_string()} == client_id &&
           (!claims.contains("azp") || text_at(claims, "azp") == client_id);
}

void require_of_token(bool holds, std::string_view otherwise) {
    if (!holds) {
        throw Failure{fmt::format("the ID token {}", otherwise)};
    }
}

}  // namespace

std::string text_at(const boost::json::object& object, std::string_view name) {
    const auto* value = object.if_contains(name);
    if (value != nullptr && value->is_int64()) {
        return std::to_string(value->get_int64());
    }
    return value != nullptr && value->is_string() ? std::string{std::string_view{value->get_string()}} : "";
}

void check_claims(const boost::json::object& claims, const Expected& expected, Time now) {
    const std::string issuer = text_at(claims, "iss");
    // Google documents both spellings.
    require_of_token(issuer == expected.issuer || (expected.issuer == google_issuer && issuer == "accounts.google.com"),
                     "is from another issuer");
    require_of_token(is_only_for(claims, expected.client_id), "is for another audience");
    require_of_token(text_at(claims, "nonce") == expected.nonce, "has the wrong nonce");
    const std::string subject = text_at(claims, "sub");
    require_of_token(!subject.empty() && subject.size() <= longest_subject, "has no usable subject");

    const auto expires = time_at(claims, "exp");
    const auto issued = time_at(claims, "iat");
    require_of_token(expires && now - clock_leeway < *expires, "has expired; check this machine's clock");
    require_of_token(issued && std::max(*issued, time_at(claims, "nbf").value_or(*issued)) <= now + clock_leeway,
                     "is not valid yet; check this machine's clock");
    // At a shared computer, an older login may be the last person's. Google cannot be asked for a new one.
    const auto logged_in = time_at(claims, "auth_time");
    require_of_token(!logged_in || *logged_in >= expected.began_at - clock_leeway || expected.issuer == google_issuer,
                     "rests on an earlier login, although a new one was asked for");
}

std::string vouched_address(const boost::json::object& claims, std::string_view issuer) {
    const std::string address = text_at(claims, "email");
    // Microsoft Entra sends no email_verified. Its xms_edov says that the owner of the domain gave the address.
    const bool verified = is_affirmed(claims, claims.contains("email_verified") ? "email_verified" : "xms_edov");
    // A private Google account stays "verified" for an outside address long after its owner has lost that.
    const bool still_hers =
        issuer != google_issuer || !text_at(claims, "hd").empty() || lower_case(address).ends_with("@gmail.com");
    return verified && still_hers ? address : "";
}

}  // namespace gavel::oidc
