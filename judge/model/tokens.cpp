#include "judge/model/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "support/text.hpp"

namespace gavel {
namespace {

constexpr std::array<std::string_view, 25> long_symbols{"<<=", ">>=", "<=>", "...", "->*", "::", "->", "++", "--",
                                                        "<<",  ">>",  "<=",  ">=",  "==",  "!=", "&&", "||", "+=",
                                                        "-=",  "*=",  "/=",  "%=",  "&=",  "|=", "^="};

bool is_word_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || byte > 127;
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Measures the pieces that run to a closing mark. An opening mark without one is no piece, or it would hide the rest.
class Closings {
public:
    // 0 when it is not closed.
    std::size_t length_through(std::string_view text, std::string_view close, std::size_t from) {
        // One failed search for each kind of mark keeps the work linear.
        if (missing_.find(close.front()) != std::string::npos) {
            return 0;
        }
        const std::size_t at = text.find(close, from);
        if (at == std::string_view::npos) {
            missing_ += close.front();
            return 0;
        }
        return at + close.size();
    }

private:
    std::string missing_;
};

// At most to the end of the line.
std::size_t length_to_unescaped(std::string_view text, char close) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != close && text[at] != '\n') {
        at += text[at] != '\\' ? 1 : text.substr(at).starts_with("\\\r\n") ? 3 : 2;
    }
    return at + 1;
}

std::size_t length_of_word(std::string_view text) {
    const bool number = is_digit(text.front());
    std::size_t at = 1;
    for (; at < text.size(); ++at) {
        const bool sign = (text[at] == '+' || text[at] == '-') && (text[at - 1] == 'e' || text[at - 1] == 'E');
        if (!is_word_letter(text[at]) && !(number && (text[at] == '.' || text[at] == '\'' || sign))) {
            break;
        }
    }
    return at;
}

std::size_t length_of_blank(std::string_view text, Syntax syntax, Closings& closings) {
    const bool python = syntax == Syntax::python;
    const bool pascal = syntax == Syntax::pascal;
    const bool c_comments = syntax != Syntax::plain && !python && !pascal;
    if ((python && text.starts_with('#')) || (pascal && text.starts_with("//"))) {
        return std::min(text.find('\n'), text.size());
    }
    if (pascal && (text.starts_with('{') || text.starts_with("(*"))) {
        return closings.length_through(text, text.starts_with('{') ? "}" : "*)", 1);
    }
    if (c_comments && (text.starts_with("//") || text.starts_with('#'))) {
        return length_to_unescaped(text, '\n');
    }
    if ((syntax != Syntax::plain && text.starts_with(R"(""")")) ||
        (python && text.starts_with("'''"))) {  // Mostly Python's comments.
        return closings.length_through(text, text.substr(0, 3), 3);
    }
    if (c_comments && text.starts_with("/*")) {
        return closings.length_through(text, "*/", 2);
    }
    return std::isspace(static_cast<unsigned char>(text.front())) != 0 ? 1 : 0;
}

// Such as Rust's 'a, which no quote closes.
bool is_lifetime(std::string_view text) {
    return text.starts_with('\'') && text.size() > 1 && is_word_letter(text[1]) &&
           !text.substr(length_of_word(text)).starts_with('\'');
}

Token first_token(std::string_view text, Syntax syntax, Closings& closings) {
    if (syntax == Syntax::c_like && text.starts_with("R\"")) {
        constexpr std::size_t longest_delimiter = 16;
        const std::string_view start = text.substr(2, longest_delimiter);
        const std::string close = ")" + std::string{start.substr(0, start.find('('))} + "\"";
        if (const std::size_t length = closings.length_through(text, close, 2); length > 0) {
            return {Token::Kind::literal, text.substr(0, length)};
        }
    }
    const bool raw = (syntax == Syntax::optional_semicolons && text.starts_with('`')) ||
                     (syntax == Syntax::pascal && text.starts_with('\''));
    if (const std::size_t length = raw ? closings.length_through(text, text.substr(0, 1), 1) : 0; length > 0) {
        return {Token::Kind::literal, text.substr(0, length)};
    }
    if (syntax == Syntax::rust && is_lifetime(text)) {
        return {Token::Kind::word, text.substr(0, length_of_word(text))};
    }
    if ((text.starts_with(":=") && syntax == Syntax::optional_semicolons) ||
        (syntax == Syntax::pascal && (text.starts_with(":=") || text.starts_with("<>")))) {
        return {Token::Kind::symbol, text.substr(0, 2)};
    }
    if (text.starts_with('"') || text.starts_with('\'')) {
        return {Token::Kind::literal, text.substr(0, length_to_unescaped(text, text.front()))};
    }
    if (is_word_letter(text.front())) {
        return {is_digit(text.front()) ? Token::Kind::number : Token::Kind::word, text.substr(0, length_of_word(text))};
    }
    const auto* symbol =
        std::ranges::find_if(long_symbols, [&](auto candidate) { return text.starts_with(candidate); });
    return {Token::Kind::symbol, text.substr(0, symbol == long_symbols.end() ? 1 : symbol->size())};
}

}  // namespace

std::vector<Token> tokens_of(std::string_view source, Syntax syntax) {
    std::vector<Token> tokens;
    Closings closings;
    int line = 1;
    for (std::size_t at = source.size() - without_byte_order_mark(source).size(); at < source.size();) {
        if (const std::size_t blank = length_of_blank(source.substr(at), syntax, closings); blank > 0) {
            at += blank;
        } else {
            tokens.push_back(first_token(source.substr(at), syntax, closings));
            const std::size_t last = tokens.size() > 1 ? tokens[tokens.size() - 2].begin : 0;
            line += static_cast<int>(std::ranges::count(source.substr(last, at - last), '\n'));
            tokens.back().begin = at;
            tokens.back().line = line;
            at = tokens.back().end();
        }
    }
    return tokens;
}

}  // namespace gavel
