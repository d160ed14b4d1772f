#include "judge/cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/json_line.hpp"
#include "support/text.hpp"

namespace gavel::cli {

// fmt pads by the columns that a terminal gives each character, so the padding that it adds tells the width.
std::size_t terminal_width(const std::string& text) {
    return 2 * text.size() - fmt::formatted_size("{:{}}", text, text.size());
}

void print_json(const boost::json::value& json) {
    print_bytes(json_line(json));
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
    auto cells = rows;
    std::vector<std::size_t> widths;
    for (auto& row : cells) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            row[i] = one_line(valid_utf8(row[i]));
            widths[i] = std::max(widths[i], terminal_width(row[i]));
        }
    }
    for (const auto& row : cells) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += fmt::format("{:{}}", row[i], widths[i] + 2);
        }
        fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

void print_bytes(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) {
        throw fmt::system_error(errno, "cannot write the output");
    }
}

void print_note(std::string_view line) {
    fmt::print(stderr, "{}\n", line);
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gavel::cli
