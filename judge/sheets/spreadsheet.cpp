#include "judge/sheets/spreadsheet.hpp"

#include <boost/algorithm/string.hpp>
#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "support/lines.hpp"

namespace gavel::sheets {
namespace {

// Also of the spaces that come with text pasted from a page or typed in Chinese.
std::string_view trimmed_cell(std::string_view cell) {
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0", "\u3000", "\u200b", "\ufeff"}) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
    }
    // As sheet_cell() writes an id.
    const bool is_wrapped = cell.size() > 3 && cell.starts_with("=\"") && cell.ends_with('"');
    return is_wrapped ? cell.substr(2, cell.size() - 3) : cell;
}

struct SheetReader {
    std::vector<SheetRow> rows;
    SheetRow row{.line = 1};
    std::size_t line = 1;
    std::size_t column = 0;

    static void on_cell(void* bytes, std::size_t size, void* data) {
        auto& self = *static_cast<SheetReader*>(data);
        put_cell(self.row, self.column++, {static_cast<const char*>(bytes), size});
    }

    static void on_row(int /*terminator*/, void* data) {
        auto& self = *static_cast<SheetReader*>(data);
        if (!self.row.cells.empty()) {
            self.rows.push_back(std::move(self.row));
        }
        self.row = {.line = self.line + 1};
        self.column = 0;
    }
};

// One that a spreadsheet shows as it is written: no zero in front, and few enough digits.
bool is_plain_number(std::string_view text) {
    constexpr std::size_t most_whole_digits = 11;
    const auto are_digits = [](std::string_view part) {
        return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
    };
    const std::size_t point = text.find('.');
    const std::string_view whole = text.substr(0, point);
    return are_digits(whole) && whole.size() <= most_whole_digits && (whole == "0" || whole.front() != '0') &&
           (point == std::string_view::npos || are_digits(text.substr(point + 1)));
}

// Such as the ids 007 and 202700010001, or the class 3-1, which a spreadsheet would turn into a number or a date.
bool would_be_mangled(const std::string& text) {
    constexpr std::size_t longest_name = 100;
    return !text.empty() && text.size() <= longest_name && text.front() >= '0' && text.front() <= '9' &&
           text.find_first_not_of("0123456789eE./:-") == std::string::npos && !is_plain_number(text);
}

bool starts_as_formula(std::string_view text) {
    const auto first = text.find_first_not_of(' ');
    return first != std::string::npos && std::string_view{"=+-@\t\r\n"}.find(text[first]) != std::string_view::npos;
}

std::string sheet_cell(const std::string& text) {
    return starts_as_formula(text) ? "'" + text : would_be_mangled(text) ? "=\"" + text + '"' : text;
}

std::string upload_cell(const std::string& text) {
    return starts_as_formula(text) && text != "-" ? "'" + text : text;
}

std::string quoted_if_needed(std::string text) {
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

std::string joined_rows(std::span<const std::vector<std::string>> rows, std::string (*written)(const std::string&)) {
    std::string text;
    for (const auto& row : rows) {
        const char* separator = "";
        for (const auto& cell : row) {
            text += std::exchange(separator, ",") + quoted_if_needed(written(cell));
        }
        text += "\r\n";
    }
    return text;
}

}  // namespace

std::string column_name(std::size_t column) {
    constexpr std::size_t letters = 26;
    const auto last = static_cast<char>('A' + column % letters);
    return (column < letters ? "" : column_name(column / letters - 1)) + last;
}

void put_cell(SheetRow& row, std::size_t column, std::string_view text) {
    constexpr std::size_t max_columns = 256;
    if (const auto cell = trimmed_cell(text); !cell.empty() && column < max_columns) {
        row.cells.resize(std::max(row.cells.size(), column + 1));
        row.cells[column] = cell;
    }
}

std::vector<SheetRow> read_sheet(std::string_view text, char separator, std::size_t max_rows) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner{&parser, csv_free};
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    constexpr std::size_t buffer_growth = 1 << 16;
    csv_set_blk_size(&parser, buffer_growth);

    // libcsv counts no lines, so it gets one at a time.
    SheetReader reader;
    const auto feed = [&](std::string_view bytes) {
        csv_parse(&parser, bytes.data(), bytes.size(), SheetReader::on_cell, SheetReader::on_row, &reader);
    };
    for (; !text.empty() && reader.rows.size() < max_rows; ++reader.line) {
        feed(take_line(text));
        feed("\n");
    }
    reader.row.unclosed_quote = true;
    csv_fini(&parser, SheetReader::on_cell, SheetReader::on_row, &reader);
    return std::move(reader.rows);
}

std::string write_sheet(std::span<const std::vector<std::string>> rows) {
    return "\ufeff" + joined_rows(rows, sheet_cell);
}

std::string write_upload(std::span<const std::vector<std::string>> rows) {
    return joined_rows(rows, upload_cell);
}

}  // namespace gavel::sheets
