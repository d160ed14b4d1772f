// The bare shape of an input: its lines, and what says how many of them there are.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::problems::grammar {

// times * slot * factor + plus. The slots in sight are the head words of the earlier rows of this and the enclosing
// blocks, and the round (from 1) of each enclosing loop, in the order of the input.
struct Count {
    std::optional<std::size_t> slot, factor;
    std::int64_t times = 1, plus = 0;
};

struct Row {
    // What follows the head.
    enum class Tail {
        none,
        counted,  // So many groups of words.
        open,     // Groups of words to the end of the line.
        closed,   // Numbers up to `closer`.
        tagged,   // As many words as the first word says.
        text,
    };

    std::size_t head = 0;
    Tail tail = Tail::none;
    Count count;
    std::size_t group = 1;
    std::size_t foot = 0;  // Words after a counted tail.
    std::string closer;
    std::string name;  // In a known layout, what a teacher calls its value.
};

struct Part {
    enum class Kind { row, counted, until_end, until_sentinel };

    Kind kind = Kind::row;
    Row row;
    Count count;
    std::string sentinel;
    std::vector<Part> body;

    // What the search has seen of a row: which of its words are numbers, and the width of each tag's line.
    std::optional<std::uint32_t> numbers;
    std::map<std::string_view, std::size_t> widths;
    std::size_t tagged_lines = 0;
};

struct Layout {
    std::vector<Part> parts;
    bool blank_lines_count = false;
    bool flowing = false;  // The tests break their lines anywhere, and the layout is that of one word a line.
    bool surplus = false;  // A few tests go on past the end, as happens when a count was mistyped.
    bool known = false;    // It was given, as by the arguments of a call, and has one field in each row.
    int price = 0;         // The less the layout explains of the tests, the higher.
};

// More kinds of commands, or longer ones, are rather prose.
constexpr std::size_t most_tags = 24, widest_command = 12;
// No test has a billion lines, and the product of two counts must not overflow.
constexpr std::size_t most_count_digits = 9;
// Editors drop blank lines at the end of a file, so this many may be imagined there.
constexpr int most_dropped_lines = 2;

// The simplest layout that all the tidied texts follow, if there is one that explains them.
[[nodiscard]] std::optional<Layout> find_layout(std::span<const std::string_view> texts);

[[nodiscard]] std::string one_word_a_line(std::string_view text);

// Takes the first word, and the blanks before it, off the line. Empty when none is left.
[[nodiscard]] inline std::string_view take_word(std::string_view& line) {
    const auto is_blank = [&](std::size_t at) { return line[at] == ' ' || line[at] == '\t'; };
    std::size_t begin = 0;
    while (begin < line.size() && is_blank(begin)) {
        ++begin;
    }
    std::size_t end = begin;
    while (end < line.size() && !is_blank(end) && line[end] != '\n') {
        ++end;
    }
    const std::string_view word = line.substr(begin, end - begin);
    line.remove_prefix(end);
    return word;
}

[[nodiscard]] bool looks_numeric(std::string_view word);

}  // namespace gavel::problems::grammar
