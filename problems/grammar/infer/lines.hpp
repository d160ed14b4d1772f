// Steps through a test's lines by a layout, quickly enough to try thousands of layouts.
#pragma once

#include "problems/grammar/infer/layout.hpp"

namespace gavel::problems::grammar {

struct Line {
    static constexpr std::uint32_t marked_words = 31, only_numbers = 1U << marked_words;

    std::string_view text;
    std::uint32_t words = 0;
    std::uint32_t numbers = 0;  // A bit for each of the first words that is a number, and only_numbers.
    std::uint32_t alike = 1;    // This line and those after it with the same words and numbers.
};

[[nodiscard]] std::vector<Line> measured_lines(std::string_view text, bool keep_blank);

struct Cursor {
    // A word of a line, parsed only when it is needed, or else the round of a loop.
    struct Slot {
        const Line* line = nullptr;
        std::int64_t word_or_round = 0;
    };

    std::span<const Line> rest;
    int blanks_left = 0;   // That may be imagined past the end, where editors drop them.
    std::size_t room = 0;  // The most rows that the open block can still have.
    std::vector<Slot> slots;

    // Null past the end.
    [[nodiscard]] const Line* line() const;
    // Negative if it is no count.
    [[nodiscard]] std::int64_t value_of(const Count& count) const;
    // Moves past the part if the lines follow it, and adds the lines looked at to `work`.
    bool pass(Part& part, std::size_t& work);

private:
    bool pass_row(Part& part);
    bool pass_loop(Part& loop, std::size_t& work);
    [[nodiscard]] bool fits_tail(Part& part, const Line& line) const;
};

}  // namespace gavel::problems::grammar
