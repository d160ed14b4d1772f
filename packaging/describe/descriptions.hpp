// The command line, described for man and for shells.
#pragma once

#include <string>
#include <vector>

#include "judge/cli/command.hpp"

namespace gavel::packaging {

[[nodiscard]] std::string manual_page(const std::vector<cli::Command>& commands);
[[nodiscard]] std::string bash_completion(const std::vector<cli::Command>& commands);
[[nodiscard]] std::string zsh_completion(const std::vector<cli::Command>& commands);

[[nodiscard]] inline bool is_option(const cli::Parameter& parameter) {
    return parameter.name.starts_with('-');
}

}  // namespace gavel::packaging
