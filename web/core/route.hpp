// One row of the route table. The router enforces all that a row declares before its handler runs.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "web/core/context.hpp"
#include "web/http/listener.hpp"
#include "web/http/request.hpp"
#include "web/http/response.hpp"

namespace gavel::web {

using http::Lane;
using http::Request;
using http::Response;

// `staff` is an admin, or an assistant or teacher of any class: the services decide about the class in question.
enum class Access { anyone, user, staff, admin };

enum class Credentials {
    session,  // The cookie. Every method but GET needs the CSRF token too. Errors are pages.
    token,    // Authorization: Bearer. Cookies are ignored, so there is nothing to forge. Errors are JSON.
    basic,    // As `token`, or Authorization: Basic with a password or a token. It may hash, so it takes Lane::api.
    either,   // For GET only. Errors are JSON.
    none,     // The viewer is always a visitor, and the database is not asked.
};

enum class Body {
    form,    // Up to limits.request, in memory.
    upload,  // Up to limits.upload, with its files on disk. For staff only.
};

// May throw Refused: the router shows the message, and keeps a posted form.
// For a request that makes no sense, it may throw http::BadRequest with a translated message.
using Handler = Response (*)(Context& ctx, const Request& request);

struct Route {
    std::string_view method;   // GET serves HEAD too.
    std::string_view pattern;  // See http::match_path. The first row that matches wins.
    Handler handler = nullptr;
    Access access = Access::admin;
    Credentials credentials = Credentials::session;
    Lane lane = credentials == Credentials::basic ? Lane::api : method == "GET" ? Lane::pages : Lane::changes;
    Body body = Body::form;
    std::optional<ByteSize> largest_upload;  // Where that is less than limits.upload.
};

using Routes = std::vector<Route>;

}  // namespace gavel::web
