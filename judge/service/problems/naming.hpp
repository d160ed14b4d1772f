// The words by which a problem is found: its id and its tags.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// Throws Refused.
void check_problem_id(std::string_view id);
// `wanted` itself if no problem has it, else with the first number that is free. One that `serves` counts as free.
[[nodiscard]] ProblemId free_problem_id(App& app, const ProblemId& wanted,
                                        const std::function<bool(const ProblemId&)>& serves = {});

// From a list with commas or semicolons, Chinese ones too. Throws Refused for tags that are too many or too long.
[[nodiscard]] std::vector<std::string> parse_tags(std::string_view list);
// Without blanks around them, repetitions in any letter case, and whatever is past the limits.
[[nodiscard]] std::vector<std::string> tidy_tags(const std::vector<std::string>& tags);

}  // namespace gavel::service
