// What a spreadsheet's number format makes of a cell's value.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gavel::sheets {

// `code` is such as General, 00000, 0.0 or "S"000. Empty where the result depends on the reader's region or on a
// condition: dates, thousands, percentages and the like. A number with more digits than a spreadsheet keeps is written
// like 1.23457E+17.
[[nodiscard]] std::optional<std::string> formatted_number(double number, std::string_view code);

// Text is changed only by a code with an @, such as "S"@.
[[nodiscard]] std::string formatted_text(const std::string& text, std::string_view code);

}  // namespace gavel::sheets
