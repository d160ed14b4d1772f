// Finds the system headers that a C or C++ source includes before it says anything else.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel::pipeline {

// The names in the leading `#include <name>` lines, between which only space and comments may stand. Nothing in the
// source can affect what those headers mean. In doubt the list ends early, which is always safe.
[[nodiscard]] std::vector<std::string> leading_includes(std::string_view source);

}  // namespace gavel::pipeline
