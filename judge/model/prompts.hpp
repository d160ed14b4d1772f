// Tells a program's prompts from the rest of what it prints, in a run whose input was typed.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

// What a program printed since its last read, and what it was then given.
struct Exchange {
    std::string printed;
    std::string typed;

    // The end of `printed` that ends no line.
    [[nodiscard]] std::string_view open_line() const;
};

// Every program that gets the same input is given the same pieces of it, so a read is known by its position.
using ReadPositions = std::set<std::size_t>;

struct TypedRun {
    std::vector<Exchange> reads;
    std::string last_printed;

    [[nodiscard]] ReadPositions reads_prompted_by(const std::vector<std::string>& wordings) const;
    // All that it printed, but for the open lines before these reads.
    [[nodiscard]] std::string printed_without(const ReadPositions& prompts) const;
};

// Whether a string in the source could be a prompt, so that it is worth running the program to find out.
[[nodiscard]] bool may_prompt(std::string_view source);

// Of the open lines before a solution's reads, those that do not depend on its input. The runs are on different inputs.
[[nodiscard]] std::vector<std::string> prompt_wordings(const std::vector<TypedRun>& runs, std::string_view source);

}  // namespace gavel
