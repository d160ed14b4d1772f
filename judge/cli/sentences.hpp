// Prints what may quote a package or a compiler, and so may hold any bytes.
#pragma once

#include <boost/json/array.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "support/message.hpp"

namespace gavel::cli {

[[nodiscard]] boost::json::array sentences_json(const std::vector<Message>& sentences);
// On stdout. Further lines are indented, and only the first few are shown.
void print_sentence(std::string_view lead, std::string_view sentence);
// A line on stderr.
void print_progress(const Message& line);

}  // namespace gavel::cli
