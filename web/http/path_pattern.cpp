#include "web/http/path_pattern.hpp"

#include <string>

#include "web/http/syntax.hpp"

namespace gavel::web::http {

std::optional<Fields> match_path(std::string_view pattern, std::string_view path) {
    constexpr std::string_view rest_mark = "...}";
    Fields params;
    while (!pattern.empty() && !path.empty()) {
        const auto wanted = take_until(pattern, "/");
        if (wanted.ends_with(rest_mark)) {
            params.add(std::string{wanted.substr(1, wanted.size() - 1 - rest_mark.size())}, percent_decode(path));
            return params;
        }
        const auto segment = take_until(path, "/");
        if (wanted.starts_with('{') && !segment.empty()) {
            params.add(std::string{wanted.substr(1, wanted.size() - 2)}, percent_decode(segment));
        } else if (wanted != segment) {
            return std::nullopt;
        }
    }
    return pattern.empty() && path.empty() ? std::optional{std::move(params)} : std::nullopt;
}

}  // namespace gavel::web::http
