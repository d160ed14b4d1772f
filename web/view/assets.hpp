// The static files: those below web/static, and app.css, which is all of web/static/css in the order of their names.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gavel::web {

// Changes with any static file, so that addresses that hold it can be cached for ever.
[[nodiscard]] const std::string& assets_version();
// The address of the folder, without a final slash.
[[nodiscard]] const std::string& assets_root();
[[nodiscard]] std::optional<std::string_view> find_asset(std::string_view name);

}  // namespace gavel::web
