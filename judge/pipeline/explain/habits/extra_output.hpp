// Prompts, labels and debugging output around an answer that is right.
#pragma once

#include "judge/pipeline/explain/habits/rules.hpp"

namespace gavel::pipeline {

// Ways to make the source print less, the likeliest first. None unless the output holds the whole answer and more.
[[nodiscard]] std::vector<Cure> cures_for_extra_output(const std::string& source, const config::Language& language,
                                                       std::string_view output, std::string_view answer);

}  // namespace gavel::pipeline
