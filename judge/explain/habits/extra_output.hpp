// Prompts, labels and debugging output around an answer that is right.
#pragma once

#include "judge/explain/habits/rules.hpp"

namespace gavel::explain {

// Ways to make the source print less, the likeliest first. None unless the output holds the whole answer and more.
[[nodiscard]] std::vector<Fix> fixes_for_extra_output(const std::string& source, const config::Language& language,
                                                      std::string_view output, std::string_view answer,
                                                      bool takes_prompts);

}  // namespace gavel::explain
