// Cuts Checktestdata into its words.
#pragma once

#include <string>
#include <string_view>

namespace gavel::problems::grammar {

class Scanner {
public:
    enum class Kind { end, symbol, name, integer, real, string };
    struct Lexeme {
        Kind kind = Kind::end;
        std::string text;  // A string's has no quotes or escapes. Keywords are symbols.
        std::size_t line = 1;
    };
    // Starts a comment whose text is read on, as a command.
    static constexpr std::string_view generate_mark = "# generate ";

    explicit Scanner(std::string_view text) : rest_{text} {}

    // Throws Refused.
    [[nodiscard]] Lexeme next();
    [[nodiscard]] std::size_t line() const { return line_; }

private:
    void skip_blanks();
    std::string_view cut(std::size_t length);
    Lexeme number();
    std::string quoted();

    std::string_view rest_;
    std::size_t line_ = 1;
    bool after_bracket_ = false;
};

}  // namespace gavel::problems::grammar
