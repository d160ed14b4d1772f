// Tells tests among loose files: an input and its answer have paths that differ only in words for input and output.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::problems::plain {

struct PairedTest {
    std::string name;  // The input's path without those words.
    std::string input;
    std::optional<std::string> answer;
    std::optional<std::string> rival;  // Another file that could have been the answer.
};

struct Pairing {
    std::vector<PairedTest> tests;  // In natural order.
    std::vector<std::string> lone_answers;
};

[[nodiscard]] Pairing pair_tests(const std::vector<std::string>& paths);

// Whether a name holds a word that can only mean input or output.
[[nodiscard]] bool names_a_side(std::string_view name);

}  // namespace gavel::problems::plain
