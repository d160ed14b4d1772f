// The colour of a problem's balloon in a real contest.
#pragma once

#include <string>
#include <string_view>

namespace gavel::contest {

// As "#rrggbb", from that or from "#rgb". Empty for anything else.
[[nodiscard]] std::string colour_from(std::string_view text);

// Whether black stands out more than white on such a colour.
[[nodiscard]] bool is_light(std::string_view colour);

}  // namespace gavel::contest
