#include "web/core/router.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/store/unavailable.hpp"
#include "web/core/downloads.hpp"
#include "web/core/page.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

using testing::HasSubstr;

Response say_token(Context& ctx, const Request& /*request*/) {
    return http::content(http::text_type, ctx.csrf_token());
}

Response fail_on_storage(Context& /*ctx*/, const Request& /*request*/) {
    throw store::Unavailable{"disk full"};
}

Response fail_on_bug(Context& /*ctx*/, const Request& /*request*/) {
    throw std::runtime_error{"private detail"};
}

struct Account {
    std::string cookie;
    std::string bearer;
};

struct Site {
    Site() { create_private_directory(spool_folder(app)); }

    [[nodiscard]] config::Settings settings() const {
        write_file(folder.path() / "gavel.toml", "");
        auto settings = config::load_settings(folder.path() / "gavel.toml");
        settings.data = folder.path() / "data";
        settings.cache = folder.path() / "cache";
        return settings;
    }

    Account account(const std::string& name, bool admin) {
        const auto now = current_time();
        const auto user =
            service::add_user(app, the_judge(now), {.name = name, .password = "password", .admin = admin});
        return {"gavel_session=" + service::start_session(app, user.id, now),
                "Bearer " + service::create_token(app, user.id, "test", now)};
    }

    TemporaryDirectory folder;
    service::App app{settings()};
    Account student = account("student", false);
    Account admin = account("coach", true);
    Router router{app,
                  {{"GET", "/open", say_token, Access::anyone},
                   {"GET", "/user", say_token, Access::user},
                   {"POST", "/user", say_token, Access::user},
                   {"GET", "/admin", say_token},
                   {"POST", "/upload", say_token, Access::admin, Credentials::session, Lane::jobs, Body::upload},
                   {"POST", "/api/token", say_token, Access::user, Credentials::token},
                   {"POST", "/full", fail_on_storage, Access::user},
                   {"POST", "/bug", fail_on_bug, Access::user}}};
};

Site& site() {
    static Site shared;
    return shared;
}

Response respond(Request request) {
    return site().router.respond(request);
}

Request student_form(const std::string& path) {
    const http::Fields headers{{"cookie", site().student.cookie}, {"host", "judge.test"}};
    const auto token = respond({.method = "GET", .target = "/open", .headers = headers}).body;
    return {.method = "POST",
            .target = path,
            .headers = headers,
            .form = {{"csrf", token}, {"source", "my\nwork"}, {"old_password", "secret word"}}};
}

TEST(Router, EnforcesAccess) {
    struct Case {
        std::string method;
        std::string path;
        http::Fields headers;
        int status;
    };
    const auto& student = site().student;
    const std::vector<Case> cases{
        {"GET", "/open", {}, 200},
        {"HEAD", "/open?a=b", {}, 200},
        {"DELETE", "/open", {}, 405},
        {"GET", "/missing", {}, 404},
        {"GET", "/user", {}, 303},
        {"GET", "/user", {{"cookie", "gavel_session=wrong"}}, 303},
        {"GET", "/user", {{"authorization", student.bearer}}, 303},
        {"GET", "/user", {{"cookie", student.cookie}}, 200},
        {"GET", "/admin", {{"cookie", student.cookie}}, 403},
        {"GET", "/admin", {{"cookie", site().admin.cookie}}, 200},
        {"POST", "/api/token", {{"cookie", student.cookie}}, 401},
        {"POST", "/api/token", {{"authorization", "Bearer wrong"}}, 401},
        {"POST", "/api/token", {{"authorization", student.bearer}}, 200},
    };
    for (const auto& [method, path, headers, status] : cases) {
        EXPECT_EQ(respond({.method = method, .target = path, .headers = headers}).status, status) << method << path;
    }
}

TEST(Router, NeedsTheSessionsOwnCsrfToken) {
    auto request = student_form("/user");
    EXPECT_EQ(respond(request).status, 200);
    request.headers.set("cookie", site().admin.cookie);
    EXPECT_EQ(respond(request).status, 403);
    request = student_form("/user");
    request.form.remove("csrf");
    EXPECT_EQ(respond(request).status, 403);
}

TEST(Router, NeverOffersToResendAnotherOriginsForm) {
    auto request = student_form("/user");
    request.headers.add("origin", "http://other.test");
    for (const auto& cookie : {site().student.cookie, std::string{}}) {
        request.headers.set("cookie", cookie);
        const auto response = respond(request);
        EXPECT_EQ(response.status, 403);
        EXPECT_THAT(response.body, Not(HasSubstr("my\nwork")));
    }
}

TEST(Router, KeepsAFormThroughAnyFailureButNotItsPassword) {
    auto busy = student_form("/user");
    const std::vector<std::pair<Response, int>> cases{{respond(student_form("/full")), 503},
                                                      {respond(student_form("/bug")), 500},
                                                      {site().router.refuse(busy, http::BadRequest{"busy", 503}), 503}};
    for (const auto& [response, status] : cases) {
        EXPECT_EQ(response.status, status);
        EXPECT_THAT(response.body, HasSubstr("my\nwork</textarea>"));
        EXPECT_THAT(response.body, Not(AnyOf(HasSubstr("secret word"), HasSubstr("private detail"))));
    }
}

TEST(Router, SpoolsForAdminsAlone) {
    auto request = student_form("/upload");
    EXPECT_TRUE(site().router.plan(request).spool);
    EXPECT_EQ(site().router.screen(request)->status, 403);
    EXPECT_EQ(request.spool, nullptr);
    request.headers.set("cookie", site().admin.cookie);
    EXPECT_FALSE(site().router.screen(request));
    EXPECT_NE(request.spool, nullptr);
}

TEST(Router, RefusesUnsafeRows) {
    const std::vector<Routes> tables{
        {{"POST", "/a", say_token, Access::user, Credentials::either}},
        {{"POST", "/a", say_token, Access::user, Credentials::session, Lane::jobs, Body::upload}},
        {{"GET", "/a", say_token}, {"GET", "/a", say_token}}};
    for (const auto& routes : tables) {
        EXPECT_THROW(Router(site().app, routes), std::logic_error);
    }
    EXPECT_NO_THROW(Router(site().app, all_routes()));
}

TEST(Layout, WarnsAllOfAnOutageAndTellsAdminsWhy) {
    const auto page_for = [](const Account& account) {
        return respond({.method = "GET", .target = "/missing", .headers = {{"cookie", account.cookie}}}).body;
    };
    site().app.activity.set_trouble(service::Part::sandbox, as_message("no user namespaces"));
    EXPECT_THAT(page_for(site().student), AllOf(HasSubstr("Judging is paused."), Not(HasSubstr("namespaces"))));
    EXPECT_THAT(page_for(site().admin), HasSubstr("no user namespaces"));
    site().app.activity.set_trouble(service::Part::sandbox, std::nullopt);
    EXPECT_THAT(page_for(site().student), Not(HasSubstr("Judging is paused.")));
}

TEST(JsonResponse, StaysValidWhenAStringEndsInABrokenCharacter) {
    EXPECT_EQ(json_response(Data{{"a", List{"x\xE2", 1}}}).body, "{\"a\":[\"x�\",1]}\n");
}

TEST(Router, RedirectsStayOnThisSite) {
    for (const auto* address : {"", "http://other.test", "//other.test", "/\\other.test", "/\t/other.test"}) {
        EXPECT_EQ(local_address(address), "/") << address;
    }
    EXPECT_EQ(local_address("/a?b=//c"), "/a?b=//c");
}

}  // namespace
}  // namespace gavel::web
