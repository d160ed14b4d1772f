// A contest's clock, settings and problems as pages show them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "judge/contest/contest.hpp"
#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// `rest` begins with a slash.
[[nodiscard]] std::string contest_address(std::string_view id, std::string_view rest = "");
[[nodiscard]] std::string homework_address(std::string_view id, std::string_view rest = "");
[[nodiscard]] std::string work_address(const contest::Contest& work, std::string_view rest = "");  // Of either.
[[nodiscard]] std::string manage_address(std::string_view id);

[[nodiscard]] long minute_of(contest::Duration moment);
[[nodiscard]] std::string length_text(const Context& ctx, contest::Duration length);   // "2 h 30 min"
[[nodiscard]] std::string points_text(const Context& ctx, double score, double most);  // "33.33 of 100"
[[nodiscard]] std::string tries_text(const Context& ctx, int tries);

// For the partial contests/clock. Without the reading, it tells whether the clock is still the same one.
[[nodiscard]] Data clock_data(const Context& ctx, const contest::Schedule& clock, bool with_reading = true);
// The id, the title, the address, and what the partial contests/facts shows.
[[nodiscard]] Data contest_data(const Context& ctx, const contest::Contest& contest);

// For the partial contests/admin/feedback.
[[nodiscard]] List feedback_choices(const Context& ctx, std::string_view chosen);

// Which of the stylesheet's colours stands for the problem or the line at this position.
[[nodiscard]] std::size_t hue_of(std::size_t position);
// For the partial contests/label, with the title in the reader's language and, once it is mapped, the address.
[[nodiscard]] Data contest_problem_data(const Context& ctx, const contest::Contest& contest, std::size_t position);
// For the partial contests/admin/languages.
[[nodiscard]] List language_choices(const Context& ctx, const std::vector<std::string>& ticked);

}  // namespace gavel::web
