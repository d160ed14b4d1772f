#include "web/http/request.hpp"

#include <algorithm>

#include "web/http/cookies.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web::http {

std::string_view Request::path() const {
    return std::string_view{target}.substr(0, target.find('?'));
}

std::optional<std::string> Request::filled(std::string_view name) const {
    const std::string_view text = trimmed(field(name));
    return text.empty() ? std::nullopt : std::optional<std::string>{text};
}

std::string Request::text_area(std::string_view name) const {
    std::string text = field(name);
    std::erase(text, '\r');
    return text;
}

const Upload* Request::upload(std::string_view field) const {
    const auto found = std::ranges::find(uploads, field, &Upload::field);
    return found == uploads.end() ? nullptr : &*found;
}

std::string Request::cookie(std::string_view name) const {
    return parse_cookies(headers.get("cookie")).get(name);
}

}  // namespace gavel::web::http
