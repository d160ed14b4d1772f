// Prompts, labels and debugging output around an answer that is right.
#pragma once

#include <functional>

#include "judge/explain/habits/rules.hpp"

namespace gavel::explain {

// What a changed source prints on the failing input.
using OutputOfSource = std::function<std::string(const std::string&)>;

// Ways to make the source print less, the likeliest first. None unless the output holds the whole answer and more.
[[nodiscard]] std::vector<Fix> fixes_for_extra_output(const std::string& source, const config::Language& language,
                                                      std::string_view output, std::string_view answer,
                                                      bool takes_prompts, const OutputOfSource& output_of);

}  // namespace gavel::explain
