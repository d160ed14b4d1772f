// Explanations and pictures, as parts of other pages.
#pragma once

#include <string>

#include "judge/service/explain/explanations.hpp"
#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// Empty when there is nothing to explain.
[[nodiscard]] std::string explanation_html(Context& ctx, const service::SubmissionView& submission,
                                           const service::ExplanationView& view);

// Only what the programs that fail alike have in common: the headline and the input.
[[nodiscard]] std::string cause_html(Context& ctx, const Explanation& explanation);

// For the partial explain/players. `name` must be unique within the page.
[[nodiscard]] List players_data(Context& ctx, const ProblemId& problem, const Hash& input, const std::string& name);
// The same, unless a contest forbids help with the problem.
[[nodiscard]] List sample_players_data(Context& ctx, const ProblemId& problem, const Hash& input,
                                       const std::string& name);

// For the partial explain/mistakes.
[[nodiscard]] boost::json::value mistakes_data(Context& ctx, const ContestId& contest);

}  // namespace gavel::web
