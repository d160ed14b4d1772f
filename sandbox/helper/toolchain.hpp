// The allow-list: what every run sees of the host's system.
#pragma once

#include <filesystem>
#include <vector>

namespace gavel::sandbox {

// Those of the system's programs, libraries and headers that exist here.
[[nodiscard]] std::vector<std::filesystem::path> toolchain_paths();

}  // namespace gavel::sandbox
