// Splits a program into tokens, leaving out comments and preprocessor lines.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace gavel {

// In a plain source nothing is known to be a comment. Go, Kotlin and JavaScript have optional semicolons.
enum class Syntax { plain, c_like, python, optional_semicolons, rust, pascal };

struct Token {
    enum class Kind { word, number, literal, symbol };

    Kind kind = Kind::symbol;
    std::string_view text;
    std::size_t begin = 0;
    int line = 0;

    [[nodiscard]] std::size_t end() const { return begin + text.size(); }
};

[[nodiscard]] std::vector<Token> tokens_of(std::string_view source, Syntax syntax);

}  // namespace gavel
