// Results go to stdout; progress and errors go to stderr.
#pragma once

#include <boost/json/value.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace gavel::cli {

[[nodiscard]] std::size_t terminal_width(const std::string& text);

void print_json(const boost::json::value& json);
// The first row is the header. Columns line up, for wide characters too, and control characters are escaped.
void print_table(const std::vector<std::vector<std::string>>& rows);
void print_bytes(std::string_view bytes);
// A line on stderr.
void print_note(std::string_view line);

// "1 test", "2 tests".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

}  // namespace gavel::cli
