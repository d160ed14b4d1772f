// The problem packages that are compiled into the binary.
#pragma once

#include <map>
#include <string_view>

namespace gavel::problems {

// Each file's bytes by its path, which starts with the package's folder.
[[nodiscard]] const std::map<std::string_view, std::string_view>& bundled_files();

}  // namespace gavel::problems
