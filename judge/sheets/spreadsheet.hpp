// CSV as spreadsheets save and open it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::sheets {

struct SheetRow {
    std::size_t line = 0;                 // On which it begins, from 1.
    std::vector<std::string> cells;       // Trimmed, and without the empty ones at the end.
    bool unclosed_quote = false;          // It swallowed the rest of the text.
    std::vector<std::size_t> unreadable;  // The columns of a workbook's cells of which it is not known what they show.
};

// A, B, ... Z, AA, ...
[[nodiscard]] std::string column_name(std::size_t column);

// Columns count from 0. Those beyond any roster's are passed over.
void put_cell(SheetRow& row, std::size_t column, std::string_view text);

// The first `max_rows` rows that are not empty.
[[nodiscard]] std::vector<SheetRow> read_sheet(std::string_view text, char separator, std::size_t max_rows);

// For Excel: UTF-8 with a byte-order mark, CRLF, and an apostrophe before text that it would take for a formula.
// Digits that it would round, shorten or take for a date are written as ="007".
[[nodiscard]] std::string write_sheet(std::span<const std::vector<std::string>> rows);

// For another program's importer: no byte-order mark, and digits and a lone dash as they are. Someone may still open it
// in Excel, so formulas get their apostrophe.
[[nodiscard]] std::string write_upload(std::span<const std::vector<std::string>> rows);

}  // namespace gavel::sheets
