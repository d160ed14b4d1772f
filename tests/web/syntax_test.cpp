#include "web/http/syntax.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "web/http/cookies.hpp"
#include "web/http/forwarding.hpp"
#include "web/http/path_pattern.hpp"
#include "web/http/response.hpp"

namespace gavel::web::http {
namespace {

TEST(Urlencoded, ReadsWhatBrowsersSend) {
    const std::vector<std::pair<std::string_view, Fields>> cases{
        {"a=1+2&b=%E4%B8%AD", {{"a", "1 2"}, {"b", "中"}}},
        {"a[]=1&a[]=x|y", {{"a[]", "1"}, {"a[]", "x|y"}}},
        {"&flag&&b==", {{"flag", ""}, {"b", "="}}},
        {"a=100%&b=%zz%4&c=%2B%-1", {{"a", "100%"}, {"b", "%zz%4"}, {"c", "+%-1"}}},
        {{"a=x\0y%00z", 9}, {{"a", {"x\0y\0z", 5}}}},
    };
    for (const auto& [text, expected] : cases) {
        EXPECT_EQ(parse_urlencoded(text), expected) << text;
    }
}

TEST(Urlencoded, RefusesTooManyFields) {
    std::string text;
    for (std::size_t i = 0; i < max_form_fields; ++i) {
        text += "a&";
    }
    EXPECT_EQ(parse_urlencoded(text).size(), max_form_fields);
    EXPECT_THROW(std::ignore = parse_urlencoded(text + "a"), BadRequest);
}

TEST(Urlencoded, EscapesAllButWhatIsKept) {
    EXPECT_EQ(percent_encode({"a-._~ /%2F\0\xff", 12}, "/"), "a-._~%20/%252F%00%FF");
    EXPECT_EQ(percent_encode({}), "");
}

RC_GTEST_PROP(Urlencoded, AnyBytesSurviveAQuery, (const std::string& value)) {
    RC_ASSERT(parse_urlencoded(with_query("/?first=1", {{"v", value}})).get("v") == value);
}

TEST(HeaderValue, KeepsSeparatorsInsideQuotes) {
    const auto header = parse_header_value(R"(Form-Data; NAME="a;b=c" ; filename="C:\dir\"; size = 3)");
    EXPECT_EQ(header.value, "form-data");
    EXPECT_EQ(header.parameters, (Fields{{"name", "a;b=c"}, {"filename", R"(C:\dir\)"}, {"size", "3"}}));
}

TEST(Cookies, SkipsWhatOtherSitesOnTheHostLeft) {
    EXPECT_EQ(parse_cookies(R"(junk; a=1;b = x=y ; ; c={"k":1})"),
              (Fields{{"a", "1"}, {"b", "x=y"}, {"c", R"({"k":1})"}}));
}

TEST(Cookies, AValueCannotAddAttributes) {
    EXPECT_EQ(to_header({.name = "a", .value = "x; Domain=b\r\n", .lifetime = std::chrono::minutes{1}, .secure = true}),
              "a=x%3B%20Domain%3Db%0D%0A; Path=/; HttpOnly; SameSite=Lax; Max-Age=60; Secure");
}

TEST(PathPattern, MatchesSegments) {
    struct Case {
        std::string_view pattern;
        std::string_view path;
        std::optional<Fields> expected;
    };
    const std::vector<Case> cases{
        {"/", "/", Fields{}},
        {"/", "/a", std::nullopt},
        {"/a", "/", std::nullopt},
        {"/a", "/a/", Fields{}},
        {"/a/{id}", "/a/x%2Fy", Fields{{"id", "x/y"}}},
        {"/a/{id}", "/a/", std::nullopt},
        {"/a/{id}/b", "/a//b", std::nullopt},
        {"/a/{id}", "/a/x/y", std::nullopt},
        {"/a/{id}/{rest...}", "/a/x/y/z%20.png", Fields{{"id", "x"}, {"rest", "y/z .png"}}},
        {"/a/{rest...}", "/a/", std::nullopt},
    };
    for (const auto& [pattern, path, expected] : cases) {
        EXPECT_EQ(match_path(pattern, path), expected) << pattern << " " << path;
    }
}

TEST(Forwarding, BelievesOnlyTrustedProxies) {
    Request request{.peer = "::ffff:127.0.0.1",
                    .headers = {{"x-forwarded-for", "invented, 192.0.2.7, 127.0.0.2"}, {"x-forwarded-proto", "https"}}};
    const auto proxied = client_of(request, {"127.0.0.1", "127.0.0.2"});
    EXPECT_EQ(proxied.address, "192.0.2.7");
    EXPECT_TRUE(proxied.https);
    const auto direct = client_of(request, {"127.0.0.2"});
    EXPECT_EQ(direct.address, "127.0.0.1");
    EXPECT_FALSE(direct.https);
}

TEST(Forwarding, TellsAnotherOrigin) {
    const std::vector<std::pair<Fields, bool>> cases{
        {{}, false},
        {{{"origin", "http://Judge.test:8080"}}, false},
        {{{"origin", "http://judge.test:9090"}}, true},
        {{{"origin", "null"}}, true},
        {{{"sec-fetch-site", "same-site"}}, true},
        {{{"sec-fetch-site", "same-origin"}, {"origin", "https://public.test"}}, false},
    };
    for (const auto& [headers, expected] : cases) {
        EXPECT_EQ(is_cross_origin({.headers = headers}, {.host = "judge.test:8080"}), expected)
            << headers.get("origin");
    }
}

TEST(Event, NoLineOfTheDataBecomesAField) {
    EXPECT_EQ(event("e", "a\revent: x\r\n\nb"), "event: e\ndata: a\ndata: event: x\ndata: \ndata: b\n\n");
}

TEST(Download, AFileNameCannotLeaveItsQuotes) {
    EXPECT_EQ(Response{}.as_download("\"中\r\n").headers.get("Content-Disposition"),
              "attachment; filename=\"%22%E4%B8%AD%0D%0A\"; filename*=UTF-8''%22%E4%B8%AD%0D%0A");
}

}  // namespace
}  // namespace gavel::web::http
