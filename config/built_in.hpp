// The configuration files that are compiled into the binary.
#pragma once

#include <map>
#include <string_view>

namespace gavel::config {

// The text of gavel.toml, languages.toml and the files in programs/, by path.
[[nodiscard]] const std::map<std::string_view, std::string_view>& built_in_files();

}  // namespace gavel::config
