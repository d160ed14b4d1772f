#include "web/core/context.hpp"

#include <sodium.h>

#include <algorithm>
#include <utility>

#include "judge/model/hash.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/service/contests/admission.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web {
namespace {

constexpr std::string_view after_logout = "nobody";

// An id alone can come again, after a restore.
std::string tag_of_user(const User& user) {
    return fmt::format("{}-{}", number(user.id), user.created_at.time_since_epoch().count());
}

std::string full_cookie_name(std::string_view name) {
    return std::string{"gavel_"}.append(name);
}

std::string csrf_token_for(const std::string& secret) {
    return hash_of("csrf " + secret).hex;
}

std::string referring_page(const http::Request& request) {
    std::string_view referrer = request.headers.get("referer");
    take_until(referrer, "://");
    return local_address(referrer.substr(std::min(referrer.size(), referrer.find('/'))));
}

}  // namespace

Context::Context(service::App& application, const http::Request& request)
    : app{application},
      viewer{.now = current_time()},
      client{http::client_of(request, app.settings.trusted_proxies)},
      here{request.method == "POST" ? referring_page(request) : local_address(request.target)},
      cookies_{http::parse_cookies(request.headers.get("cookie"))},
      form_owner_{request.field(request.form.has("kept.sender") ? "kept.sender" : "sender")} {
    for (const auto& [name, value] : request.form) {
        carries_password = carries_password || name.ends_with("password");
    }
    const auto chosen = locale_from(cookie("language"));
    locale = chosen ? *chosen : preferred_locale(request.headers.get("accept-language"));
}

void Context::identify() {
    const auto now = current_time();
    if (login_) {
        viewer = viewer_for(service::authenticate_client(app, login_->first, login_->second, client.address, now), now);
        service::note_presence(app, viewer, client.address);
        return;
    }
    viewer = viewer_for(!token_.empty()     ? service::user_of_token(app, token_)
                        : !session_.empty() ? service::user_of_session(app, session_, now)
                                            : std::nullopt,
                        now);
    service::note_presence(app, viewer, client.address);
    // One who previews the site as a student gives up their rights in this browser.
    if (viewer.user && token_.empty() && !cookie("preview").empty()) {
        viewer.role = Role::student;
    }
}

void Context::log_in(const User& user) {
    if (viewer.user) {
        service::end_session(app, session_);
    }
    session_ = service::start_session(app, user.id, viewer.now);
    set_cookie("session", session_, app.settings.session_life);
    viewer = viewer_for(user, viewer.now);
    remove_cookie("visitor");
    remove_cookie("preview");
    announce_viewer();
}

void Context::log_out() {
    service::end_session(app, std::exchange(session_, {}));
    for (const std::string_view name : {"session", "visitor", "preview", "notice"}) {
        remove_cookie(name);
    }
    viewer = viewer_for(std::nullopt, viewer.now);
    set_cookie("user", std::string{after_logout}, preference_life, http::Cookie::Readers::scripts_too);
}

void Context::expire_visitor_forms() {
    if (!viewer.user) {
        remove_cookie("session");
        remove_cookie("visitor");
    }
}

std::string Context::owner() const {
    return viewer.user ? tag_of_user(*viewer.user) : is_anothers_form() ? "" : form_owner_;
}

bool Context::is_anothers_form() const {
    const std::string present = viewer.user ? tag_of_user(*viewer.user) : cookie("user");
    return !form_owner_.empty() && !present.empty() && form_owner_ != present;
}

void Context::announce_viewer() {
    if (viewer.user && cookie("user") != owner()) {
        set_cookie("user", owner(), preference_life, http::Cookie::Readers::scripts_too);
    }
}

const std::string& Context::csrf_secret() const {
    return cookie("session").empty() ? cookie("visitor") : cookie("session");
}

std::string Context::csrf_token() {
    if (csrf_secret().empty()) {
        set_cookie("visitor", service::random_token(), std::nullopt);
    }
    return csrf_token_for(csrf_secret());
}

bool Context::csrf_token_matches(std::string_view token) const {
    const auto expected = csrf_token_for(csrf_secret());
    return !csrf_secret().empty() && token.size() == expected.size() &&
           sodium_memcmp(token.data(), expected.data(), token.size()) == 0;
}

const std::string& Context::once() {
    if (once_.empty()) {
        once_ = service::random_token();
    }
    return once_;
}

const std::string& Context::cookie(std::string_view name) const {
    return cookies_.get(full_cookie_name(name));
}

void Context::set_cookie(std::string_view name, std::string value, std::optional<std::chrono::seconds> lifetime,
                         http::Cookie::Readers readers) {
    cookies_.set(full_cookie_name(name), value);
    new_cookies_.push_back({.name = full_cookie_name(name),
                            .value = std::move(value),
                            .lifetime = lifetime,
                            .secure = app.settings.secure_cookies || client.https,
                            .readers = readers});
}

void Context::move_new_cookies_to(http::Response& response) {
    for (const auto& cookie : std::exchange(new_cookies_, {})) {
        response.headers.add("Set-Cookie", to_header(cookie));
    }
}

void Context::flash(std::string message) {
    set_cookie("notice", std::move(message), std::chrono::minutes{1});
}

std::string local_address(std::string_view address) {
    // Browsers read a backslash as a slash and skip tabs and line ends, so those could spell "//host".
    const bool plain = std::ranges::all_of(address, [](char c) { return c > ' ' && c <= '~' && c != '\\'; });
    return std::string{plain && address.starts_with('/') && !address.starts_with("//") ? address : "/"};
}

}  // namespace gavel::web
