// Gives uploaded files their own names again.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "web/http/request.hpp"

namespace gavel::web {

// Those of one file input.
[[nodiscard]] std::vector<http::Upload> uploads_in(const http::Request& request, std::string_view field);

// The folder that then holds them all, at the paths that the browser gave. Throws Refused, also when there are none.
[[nodiscard]] std::filesystem::path named_uploads(const http::Request& request, std::span<const http::Upload> uploads);
// Of all the request's uploads. One file or folder is the source itself, and gives its name; several are a collection.
[[nodiscard]] std::filesystem::path uploaded_source(const http::Request& request);

}  // namespace gavel::web
