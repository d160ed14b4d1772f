// What no provider on loopback can show: Google's rules, and the edges of the clock.
#include "judge/oidc/claims.hpp"

#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "judge/oidc/failure.hpp"
#include "judge/oidc/signatures.hpp"
#include "support/url.hpp"

namespace gavel::oidc {
namespace {

const std::string google{google_issuer};
const std::string school = "https://id.school.example";

bool is_believed(const std::string& issuer, std::string_view changes) {
    boost::json::object claims{{"iss", issuer}, {"aud", "gavel"}, {"sub", "1"},
                               {"nonce", "n"},  {"iat", 1000},    {"exp", 2000}};
    const auto changed = boost::json::parse(changes);
    for (const auto& member : changed.as_object()) {
        claims[member.key()] = member.value();
    }
    try {
        const Time now{std::chrono::seconds{1000}};
        check_claims(claims, Expected{issuer, "gavel", "n", now}, now);
        return true;
    } catch (const Failure&) {
        return false;
    }
}

TEST(Claims, AreBelievedOnlyWithinTheRules) {
    struct Case {
        std::string issuer;
        std::string_view changes;
        bool believed;
    };
    const std::vector<Case> cases{
        {school, R"({})", true},
        {school, R"({"iss": "id.school.example"})", false},
        {school, R"({"iss": "accounts.google.com"})", false},
        {google, R"({"iss": "accounts.google.com"})", true},
        {school, R"({"aud": ["gavel"], "azp": "gavel"})", true},
        {school, R"({"aud": []})", false},
        {school, R"({"exp": 941})", true},
        {school, R"({"exp": 940})", false},
        {school, R"({"exp": "2000"})", false},
        {school, R"({"exp": -1e300})", false},
        {school, R"({"iat": 1060})", true},
        {school, R"({"iat": 1061})", false},
        {school, R"({"nbf": 1061})", false},
        {school, R"({"auth_time": 940})", true},
        {school, R"({"auth_time": 939})", false},
        {google, R"({"auth_time": 1})", true},
        {school, R"({"sub": ""})", false},
    };
    for (const auto& [issuer, changes, believed] : cases) {
        EXPECT_EQ(is_believed(issuer, changes), believed) << issuer << changes;
    }
}

TEST(Claims, GiveAnAddressOnlyIfTheProviderVouchesForIt) {
    struct Case {
        std::string issuer;
        std::string_view claims;
        bool vouched;
    };
    const std::vector<Case> cases{
        {school, R"({"email": "a@school.example", "email_verified": true})", true},
        {school, R"({"email": "a@school.example", "email_verified": "true"})", true},
        {school, R"({"email": "a@school.example", "email_verified": "false"})", false},
        {school, R"({"email": "a@school.example"})", false},
        {school, R"({"email": "a@school.example", "xms_edov": true})", true},
        {school, R"({"email": "a@school.example", "xms_edov": true, "email_verified": false})", false},
        {google, R"({"email": "a@school.example", "email_verified": true})", false},
        {google, R"({"email": "a@school.example", "email_verified": true, "hd": "school.example"})", true},
        {google, R"({"email": "a@gmail.com", "email_verified": true})", true},
    };
    for (const auto& [issuer, claims, vouched] : cases) {
        EXPECT_EQ(!vouched_address(boost::json::parse(claims).as_object(), issuer).empty(), vouched)
            << issuer << claims;
    }
}

TEST(CodeChallenge, IsThatOfTheExampleInRfc7636) {
    EXPECT_EQ(code_challenge("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"),
              "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
}

TEST(Url, IsProtectedOnlyByHttpsOrLoopback) {
    const auto is_protected = [](std::string_view text) { return parse_url(text).value_or(Url{}).is_protected(); };
    for (const auto* text : {"https://id.example/a?b", "http://localhost:1", "http://127.0.0.1/", "http://[::1]:1/a"}) {
        EXPECT_TRUE(is_protected(text)) << text;
    }
    for (const auto* text : {"http://id.example", "http://localhost.example", "http://127.0.0.1@id.example", "https://",
                             "https://id.example/#a", "https://id.example/\r\n", "javascript:1", "id.example"}) {
        EXPECT_FALSE(is_protected(text)) << text;
    }
}

}  // namespace
}  // namespace gavel::oidc
