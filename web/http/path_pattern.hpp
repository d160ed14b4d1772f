// Matches paths against a route's pattern.
#pragma once

#include <optional>
#include <string_view>

#include "web/http/fields.hpp"

namespace gavel::web::http {

// In a pattern, {name} stands for one segment and a final {name...} for the rest of the path; neither may be empty.
// Returns their decoded values, or nothing when the path does not match. A trailing slash is ignored.
[[nodiscard]] std::optional<Fields> match_path(std::string_view pattern, std::string_view path);

}  // namespace gavel::web::http
