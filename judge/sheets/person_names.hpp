// People's names, as lists write them.
#pragma once

#include <string>
#include <string_view>

namespace gavel::sheets {

// "Ilka Varga", but "李雷": Chinese, Japanese and Korean put the family name first.
[[nodiscard]] std::string full_name(std::string_view given, std::string_view family);

// From "Varga, Ilka" or "King, Martin, Jr.". One without a comma stays as it is.
[[nodiscard]] std::string from_sortable_name(std::string_view name);

// Blanks, letter case and the way that accents are encoded differ from one list to the next. So does the order of an
// East Asian name's parts.
[[nodiscard]] bool is_same_name(std::string_view a, std::string_view b);

}  // namespace gavel::sheets
