// Checks an input against a program, and notes its structure.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/grammar/language/program.hpp"
#include "problems/grammar/language/variables.hpp"

namespace gavel::problems::grammar {

struct Trace {
    struct Span {
        std::size_t begin = 0, end = 0;
        [[nodiscard]] std::string_view of(std::string_view input) const { return input.substr(begin, end - begin); }
    };
    struct Token {
        const Command* command = nullptr;
        Span span;
        std::int64_t low = 0, high = 0;  // The range for a new number in its place.
        TokenId limit = no_token;        // What `high` comes from, or what a string's length must equal.
        bool repeated = false;           // Read inside a loop.
    };
    struct Loop {
        TokenId counter = no_token;
        std::vector<Span> rounds;  // Without the separators.
    };

    std::vector<Token> tokens;
    std::vector<Loop> loops;  // Those that read anything, each before the loops inside it.
};

enum class Strictness {
    narrow,   // Exact, and within the "# generate" comments too.
    exact,    // As the original tool reads.
    lenient,  // Takes any run of blanks for a space, and passes over blank lines. For tidied text.
};

struct Reading {
    std::optional<Message> fault;  // Why the input breaks the program.
    std::size_t steps = 0;
};

[[nodiscard]] Reading read_input(const Program& program, std::string_view input, Strictness strictness,
                                 Trace* trace = nullptr);

// Without a byte order mark, blanks at the ends of lines or blank lines at the end, and with every line ended by LF.
[[nodiscard]] std::string tidied(std::string_view input);

}  // namespace gavel::problems::grammar
