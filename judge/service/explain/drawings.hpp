// Pictures of samples and counterexamples, drawn once by the problem's visualizer and then stored.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "judge/service/app.hpp"
#include "judge/store/explanations.hpp"

namespace gavel::service {

// In every language. Does nothing for a problem without a working visualizer, or for what is drawn already.
void draw_input(App& app, const ProblemId& problem, std::string_view input, const std::stop_token& stop);
void draw_samples(App& app, const std::stop_token& stop);

// The caller has checked that the viewer may see the input.
[[nodiscard]] std::optional<store::Drawing> drawing_of(App& app, const ProblemId& problem, const Hash& input,
                                                       std::string_view language);
// Untrusted SVG.
[[nodiscard]] std::optional<std::string> frame_of(App& app, std::string_view token, std::int64_t picture,
                                                  std::int64_t step);

}  // namespace gavel::service
