// The web files that are compiled into the binary.
#pragma once

#include <map>
#include <string_view>

namespace gavel::web {

// templates/, static/ and api/openapi.json as in the source tree, with static/vendor/ and locales/*.mo added by the
// build.
[[nodiscard]] const std::map<std::string_view, std::string_view>& embedded_files();

}  // namespace gavel::web
