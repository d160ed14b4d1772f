// The cells of an .xlsx file, as a spreadsheet shows them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "judge/sheets/spreadsheet.hpp"

namespace gavel::sheets {

struct Worksheet {
    std::string name;
    std::vector<SheetRow> rows;  // Those that are not empty.
};

// The sheets that are not hidden, with `max_rows` rows in all. Each row that a merged cell reaches has its text.
// Throws Refused.
[[nodiscard]] std::vector<Worksheet> read_workbook(std::string_view bytes, std::size_t max_rows);

}  // namespace gavel::sheets
