// Where a semicolon or a brace may be missing from a source that does not compile.
#pragma once

#include "judge/explain/habits/rules.hpp"

namespace gavel::explain {

// The likeliest first. None moves a line.
[[nodiscard]] std::vector<Fix> fixes_for_semicolon(const Diagnosis& error, const std::string& source);
[[nodiscard]] std::vector<Fix> fixes_for_brace(const Diagnosis& error, const std::string& source);

}  // namespace gavel::explain
