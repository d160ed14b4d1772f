// Gives uploaded files their own names again.
#pragma once

#include <filesystem>

#include "web/http/request.hpp"

namespace gavel::web {

// The folder that then holds them all, at the paths that the browser gave. Throws Refused, also when there are none.
[[nodiscard]] std::filesystem::path named_uploads(const http::Request& request);

}  // namespace gavel::web
