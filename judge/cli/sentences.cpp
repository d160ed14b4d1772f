#include "judge/cli/sentences.hpp"

#include <fmt/core.h>

#include <sstream>

#include "judge/cli/output.hpp"
#include "support/text.hpp"

namespace gavel::cli {

boost::json::array sentences_json(const std::vector<Message>& sentences) {
    boost::json::array items;
    for (const Message& sentence : sentences) {
        items.emplace_back(sentence.english());
    }
    return items;
}

void print_sentence(std::string_view lead, std::string_view sentence) {
    constexpr int most_lines = 12;
    std::istringstream lines{valid_utf8(sentence)};
    std::string line;
    for (int count = 0; count < most_lines && std::getline(lines, line); ++count) {
        fmt::print("{}{}\n", count == 0 ? lead : "      ", one_line(line));
    }
}

void print_progress(const Message& line) {
    print_note(one_line(line.english()));
}

}  // namespace gavel::cli
