// Asking a provider for JSON, within limits of time and size.
#pragma once

#include <boost/json/object.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/url.hpp"

namespace gavel::oidc {

using Parameters = std::vector<std::pair<std::string, std::string>>;

[[nodiscard]] std::string url_encoded(const Parameters& parameters);
// The value of an Authorization header, as RFC 6749 wants it for a client.
[[nodiscard]] std::string basic_authorization(std::string_view id, std::string_view secret);

struct JsonReply {
    int status = 0;
    boost::json::object body;
};

// A GET, or with `form` a POST. It verifies certificates and follows no redirect. Throws Unreachable unless a JSON
// object comes back with a status below 500.
[[nodiscard]] JsonReply ask(const Url& url, const std::string& authorization = "", const Parameters& form = {});
// The same, for a document that must come with status 200.
[[nodiscard]] boost::json::object fetch_document(const Url& url, const std::string& authorization = "");

}  // namespace gavel::oidc
