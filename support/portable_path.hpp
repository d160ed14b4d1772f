// Paths in an archive that people unpack on any system.
#pragma once

#include <string>
#include <string_view>

namespace gavel {

// Escapes, as %XX, whatever Windows refuses in a name or would leave the folder by. Different paths stay different.
[[nodiscard]] std::string portable_path(std::string_view path);

}  // namespace gavel
