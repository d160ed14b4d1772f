// How the ICPC Contest API spells its simple values.
#pragma once

#include <string>
#include <string_view>

#include "judge/contest/contest.hpp"

namespace gavel::contest::api {

inline constexpr std::string_view version = "2023-06";

inline constexpr std::string_view official_group = "official";
inline constexpr std::string_view unofficial_group = "unofficial";  // Its teams are hidden.

// The name itself where the API allows it as an ID. Any other, such as an e-mail address, becomes "_" and a digest.
[[nodiscard]] std::string identifier(std::string_view name);

// "1:02:03.456".
[[nodiscard]] std::string reltime(Duration duration);

}  // namespace gavel::contest::api
