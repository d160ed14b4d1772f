#include "web/core/router.hpp"

#include <fmt/ranges.h>

#include <set>
#include <stdexcept>
#include <utility>

#include "judge/model/permissions.hpp"
#include "judge/store/unavailable.hpp"
#include "support/log.hpp"
#include "web/core/credentials.hpp"
#include "web/core/downloads.hpp"
#include "web/core/errors.hpp"
#include "web/core/form_version.hpp"
#include "web/core/page.hpp"
#include "web/http/path_pattern.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web {
namespace {

constexpr std::string_view page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

bool wants_json(const Request& request, const Route* route) {
    return route != nullptr ? takes_token(route->credentials) : request.path().starts_with("/api/");
}

bool is_contest_api(const Request& request) {
    return request.path().starts_with("/api") && !request.path().starts_with("/api/v1/");
}

// The Contest API prescribes `code` and `message`.
Response json_failure(const Request& request, int status, const std::string& message) {
    const bool icpc = is_contest_api(request);
    auto response = json_response(icpc ? Data{{"error", message}, {"code", status}, {"message", message}}
                                       : Data{{"error", message}});
    if (status == 401) {
        response.headers.add("WWW-Authenticate", icpc ? R"(Basic realm="gavel", charset="UTF-8")" : "Bearer");
    }
    return std::move(response).with_status(status);
}

Response failure(Context& ctx, const Request& request, const Route* route, int status, const std::string& message) {
    if (wants_json(request, route)) {
        return json_failure(request, status, message);
    }
    const bool has_own_form =
        route != nullptr && request.method == "POST" && request.form.size() > 0 && status != 400 &&
        !is_cross_origin(request, ctx.client) && !ctx.is_anothers_form() &&
        (route->access < Access::staff || status != 403 || may_somewhere(ctx.viewer, Action::see_all_work));
    if (has_own_form) {
        // The password may be right, and would then work when the next person reloads the page.
        if (route->lane == Lane::passwords && status != 403) {
            ctx.expire_visitor_forms();
        }
        const auto step = status == 401 ? NextStep::log_in : NextStep::try_again;
        return resend_page(ctx, KeptForm::of(request), step, message).with_status(status);
    }
    if (status == 401) {
        return http::see_other(http::with_query("/login", {{"next", ctx.here}}));
    }
    return error_page(ctx, status, message);
}

Response failure(Context& ctx, const Request& request, const Route* route, const Refusal& refusal) {
    auto response = failure(ctx, request, route, status_of(refusal), ctx.message(refusal));
    return response.status == 303 ? std::move(response) : refused(std::move(response), refusal);
}

Refusal storage_unavailable(const Request& request, const std::exception& cause) {
    log::error("{} {}: {}", request.method, request.path(), cause.what());
    return refuse(Refusal::Kind::unavailable,
                  "The judge cannot save anything just now: its disk is full or its database is locked. "
                  "Try again shortly.");
}

// Answers for the exception that is being handled.
Response current_failure(Context& ctx, const Request& request, const Route* route) {
    try {
        throw;
    } catch (const Refused& error) {
        return failure(ctx, request, route, error.refusal);
    } catch (const StaleForm& stale) {
        return stale_form_page(ctx, stale);
    } catch (const http::BadRequest& error) {
        return failure(ctx, request, route, error.status, error.what());
    } catch (const store::Unavailable& error) {
        return failure(ctx, request, route, storage_unavailable(request, error));
    } catch (const std::exception& error) {
        log::error("{} {} failed: {}", request.method, request.path(), error.what());
        return failure(ctx, request, route, 500, ctx.tr("The fault is the judge's, not yours. It has been logged."));
    }
}

void add_standard_headers(Context& ctx, Response& response) {
    const auto unless_set = [&](const char* name, std::string_view value) {
        if (!response.headers.has(name)) {
            response.headers.add(name, std::string{value});
        }
    };
    unless_set("Content-Security-Policy", page_policy);
    unless_set("Cache-Control", "no-store");
    unless_set("X-Content-Type-Options", "nosniff");
    unless_set("Referrer-Policy", "same-origin");
    ctx.move_new_cookies_to(response);
}

void check_sender(const Context& ctx, const Request& request, const Route& route) {
    if (route.credentials == Credentials::session && ctx.is_anothers_form()) {
        throw Refused{refuse(ctx.viewer.user ? Refusal::Kind::forbidden : Refusal::Kind::unauthenticated,
                             "That page was opened by another user, so nothing was sent.")};
    }
    check_access(ctx, request, route);
    const auto& token = request.form.has("csrf") ? request.field("csrf") : request.headers.get("x-csrf-token");
    if (route.credentials == Credentials::session && !request.only_reads() && !ctx.csrf_token_matches(token)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This form has expired.")};
    }
}

// Runs and the fragments that scripts ask for, such as a preview, change nothing and are meant to be repeated.
bool acts_once(const Request& request, const Route& route) {
    return route.credentials == Credentials::session && !request.only_reads() && !request.field("once").empty() &&
           route.lane != Lane::runs && !request.headers.has("x-fragment");
}

}  // namespace

Router::Router(service::App& app, Routes routes) : app_{app}, routes_{std::move(routes)} {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    for (const auto& route : routes_) {
        const bool forgeable = route.method != "GET" && route.credentials == Credentials::either;
        const bool open_upload = route.body == Body::upload && route.access < Access::staff;
        if (forgeable || open_upload || !seen.emplace(route.method, route.pattern).second) {
            throw std::logic_error{fmt::format("the route {} {} is unsafe or repeated", route.method, route.pattern)};
        }
    }
}

http::Plan Router::plan(const Request& request) {
    http::Fields params;
    const Route* route = find(request, params);
    if (route == nullptr) {
        return {.body_limit = app_.settings.limits.request};
    }
    const bool upload = route->body == Body::upload;
    const ByteSize limit = upload ? app_.settings.limits.upload : app_.settings.limits.request;
    return {.lane = route->lane, .body_limit = std::min(limit, route->largest_upload.value_or(limit)), .spool = upload};
}

std::optional<Response> Router::screen(Request& request) {
    return guarded(request, [&](Context& ctx, const Route* route) {
        // When the session has ended, the fields are still read, so that respond() can keep them through the login.
        if (ctx.viewer.user || route->credentials != Credentials::session) {
            check_access(ctx, request, *route);
            request.spool = std::make_shared<TemporaryDirectory>(spool_folder(app_));
        }
        return std::nullopt;
    });
}

Response Router::respond(Request& request) {
    return *guarded(request, [&](Context& ctx, const Route* route) {
        if (route == nullptr) {
            return no_route(ctx, request);
        }
        const auto check = [&] { check_sender(ctx, request, *route); };
        if (acts_once(request, *route)) {
            return sent_forms_.answer(ctx, request, check, route->handler);
        }
        check();
        return route->handler(ctx, request);
    });
}

Response Router::refuse(Request& request, const http::BadRequest& reason) {
    if (reason.status != 503) {
        request.form = {};  // Half a form must not be offered for sending again.
    }
    return *guarded(request, [&](Context& ctx, const Route* route) -> Response {
        switch (reason.status) {
            case 413:
                throw Refused{Refusal{reason.message, Refusal::Kind::too_large}};
            case 429:
            case 503:
                throw Refused{gavel::refuse(Refusal::Kind::unavailable, "The judge is busy. Try again shortly.")};
            case 507:
                throw Refused{storage_unavailable(request, reason)};
            default:
                return failure(ctx, request, route, reason.status,
                               ctx.tr("The request cannot be read: {0}.", reason.what()));
        }
    });
}

const Route* Router::find(const Request& request, http::Fields& params) const {
    const std::string_view method = request.only_reads() ? std::string_view{"GET"} : request.method;
    for (const auto& route : routes_) {
        if (auto match = route.method == method ? http::match_path(route.pattern, request.path()) : std::nullopt) {
            params = std::move(*match);
            return &route;
        }
    }
    return nullptr;
}

Response Router::no_route(Context& ctx, const Request& request) const {
    std::set<std::string_view> methods;
    for (const auto& route : routes_) {
        if (http::match_path(route.pattern, request.path())) {
            methods.insert(route.method);
        }
    }
    if (methods.empty()) {
        throw_not_found();
    }
    if (methods.contains("GET")) {
        methods.insert("HEAD");
    }
    methods.insert("OPTIONS");
    const auto allowed = fmt::to_string(fmt::join(methods, ", "));
    if (request.method != "OPTIONS") {
        return failure(ctx, request, nullptr, 405, ctx.tr("This address does not take that kind of request."))
            .with_header("Allow", allowed);
    }
    Response response{.status = 204, .headers = {{"Allow", allowed}}};
    // The preflight of a page on another site. Its browser goes on only without credentials of its own.
    if (is_contest_api(request)) {
        response.headers.add("Access-Control-Allow-Methods", allowed);
        response.headers.add("Access-Control-Allow-Headers", "Authorization, Content-Type");
        response.headers.add("Access-Control-Max-Age", "7200");
    }
    return response;
}

std::optional<Response> Router::guarded(Request& request, const Step& step) {
    Context ctx{app_, request};
    const Route* route = find(request, request.params);
    std::optional<Response> response;
    try {
        identify_viewer(ctx, request, route != nullptr ? route->credentials : Credentials::session);
        response = step(ctx, route);
    } catch (const std::exception&) {
        response = current_failure(ctx, request, route);
    }
    if (response) {
        add_standard_headers(ctx, *response);
        if (is_contest_api(request)) {
            // For scoreboards on other sites. With a wildcard, a browser adds no credentials of its own.
            response->headers.add("Access-Control-Allow-Origin", "*");
        }
    }
    return response;
}

}  // namespace gavel::web
