// Fills in the placeholders of the commands in languages.toml.
#pragma once

#include <map>
#include <string>

#include "config/languages.hpp"

namespace gavel::pipeline {

using Placeholders = std::map<std::string, config::Words>;

// A word that is just {name} becomes all of that name's words, which may be none. Inside a longer word it becomes the
// first. Other braces stay as they are, and what was filled in is not searched again.
[[nodiscard]] config::Words expand(const config::Words& command, const Placeholders& placeholders);

// Changes when the language's compiler or runtime is upgraded.
[[nodiscard]] std::string toolchain_version(const config::Language& language);

}  // namespace gavel::pipeline
