// Explanations in a terminal.
#pragma once

#include <optional>
#include <string_view>

#include "judge/model/explanation.hpp"

namespace gavel::cli {

void print_explanation(const std::optional<Explanation>& explanation, std::string_view source);

}  // namespace gavel::cli
