// Who is asking, in which language, and what is to be remembered in their browser.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"
#include "web/http/cookies.hpp"
#include "web/http/forwarding.hpp"
#include "web/http/request.hpp"
#include "web/http/response.hpp"
#include "web/view/locale.hpp"

namespace gavel::web {

inline constexpr std::chrono::days preference_life{365};

// Refers to no request, so a stream can keep a copy.
class Context {
public:
    // The viewer starts as a visitor.
    Context(service::App& application, const http::Request& request);

    // Sets the viewer, and their clock, from whatever one of the next three gave. A stream calls it again.
    // Throws Refused for a wrong password.
    void identify();
    void use_session() { session_ = cookie("session"); }
    void use_token(std::string token) { token_ = std::move(token); }
    void use_password(std::string name, std::string password) { login_ = {std::move(name), std::move(password)}; }
    void log_in(const User& user);
    void log_out();
    // Voids the forms that a visitor's browser has been given, so that a login in its history cannot be sent again.
    void expire_visitor_forms();
    // For routes whose access is not `anyone`.
    [[nodiscard]] const User& user() const { return viewer.user.value(); }

    // Whose page or form this is, as a tag that no other account ever has: the viewer's, or else that of the user
    // for whom the posted form was made. Empty for a visitor's own.
    [[nodiscard]] std::string owner() const;
    // Whether the posted form was made for a user who has logged out of this browser, or who is not the viewer.
    [[nodiscard]] bool is_anothers_form() const;
    // Tells the scripts of every open tab who the viewer is. The cookie outlasts a session that merely expires.
    void announce_viewer();

    // Tied to the session, or for a visitor to a cookie that this sets.
    [[nodiscard]] std::string csrf_token();
    [[nodiscard]] bool csrf_token_matches(std::string_view token) const;
    // For the forms' field `once`. It stays the same, so that a stream does not take every form for a changed one.
    [[nodiscard]] const std::string& once();

    // Names are given without the "gavel_" that they all begin with.
    [[nodiscard]] const std::string& cookie(std::string_view name) const;
    void set_cookie(std::string_view name, std::string value, std::optional<std::chrono::seconds> lifetime,
                    http::Cookie::Readers readers = http::Cookie::Readers::server);
    void remove_cookie(std::string_view name) { set_cookie(name, "", std::chrono::seconds{0}); }
    void move_new_cookies_to(http::Response& response);
    // Shows a short, translated message at the top of the next page, usually after a redirect.
    void flash(std::string message);

    // Translates, then fills in {0}, {1}, ...
    template <typename... Args>
    [[nodiscard]] std::string tr(std::string_view english, const Args&... arguments) const {
        return fmt::format(fmt::runtime(translate(locale, english)), arguments...);
    }
    [[nodiscard]] std::string message(const Message& said) const {
        return said.translated([&](const std::string& english) { return translate(locale, english); });
    }

    service::App& app;
    Viewer viewer;
    http::Client client;
    Locale locale = Locale::en;
    std::string here;               // The page to come back to: this one or, after a POST, the one that held the form.
    bool carries_password = false;  // The posted form does.
    ContestId framing_work;         // The contest or homework whose head or strip, with its news, the page has.

private:
    [[nodiscard]] const std::string& csrf_secret() const;

    http::Fields cookies_;
    std::vector<http::Cookie> new_cookies_;
    std::string form_owner_;
    std::string session_;
    std::string token_;
    std::string once_;
    std::optional<std::pair<std::string, std::string>> login_;
};

// The address itself if it is a path on this site, else "/". For addresses that come from a request.
[[nodiscard]] std::string local_address(std::string_view address);

}  // namespace gavel::web
