// Ways of writing that are right in many programs, and that beginners often use where they mean something else.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/languages.hpp"
#include "judge/explain/errors/suspects.hpp"

namespace gavel::explain {

// Those that could have led to this wrong output, in the order of the source.
[[nodiscard]] std::vector<Suspect> guesses_in(const std::string& source, const config::Language& language,
                                              const std::string& output, const std::string& answer);

}  // namespace gavel::explain
