#include "problems/grammar/language/scanner.hpp"

#include <algorithm>
#include <array>

#include "problems/grammar/language/value.hpp"
#include "support/refusal.hpp"

namespace gavel::problems::grammar {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

// A keyword comes before those that it starts with.
constexpr std::array<std::string_view, 31> long_symbols{
    "ISEOF",  "MATCH", "UNIQUE",     "INARRAY", "STRLEN", "SPACE", "NEWLINE", "EOF",    "INT",   "FLOATP", "FLOAT",
    "STRING", "REGEX", "ASSERT",     "SET",     "UNSET",  "REPI",  "REP",     "WHILEI", "WHILE", "IF",     "ELSE",
    "END",    "FIXED", "SCIENTIFIC", "&&",      "||",     "<=",    ">=",      "==",     "!="};

bool starts_with_narrower_command(std::string_view text) {
    return std::ranges::any_of(std::array{"INT(", "FLOAT(", "FLOATP(", "REGEX("}, [&](const char* command) {
        return text.starts_with(std::string{Scanner::generate_mark} + command);
    });
}

}  // namespace

std::string_view Scanner::cut(std::size_t length) {
    const std::string_view text = rest_.substr(0, length);
    rest_.remove_prefix(text.size());
    line_ += std::ranges::count(text, '\n');
    return text;
}

void Scanner::skip_blanks() {
    const std::size_t first_line = line_;
    while (true) {
        cut(rest_.find_first_not_of(" \t\r\n"));
        if (!rest_.starts_with('#') || (after_bracket_ && line_ == first_line && starts_with_narrower_command(rest_))) {
            return;
        }
        cut(rest_.find('\n'));
    }
}

Scanner::Lexeme Scanner::next() {
    skip_blanks();
    after_bracket_ = rest_.starts_with(')');
    const std::size_t line = line_;
    if (rest_.empty()) {
        return {.line = line};
    }
    const char first = rest_.front();
    if (is_digit(first)) {
        return number();
    }
    if (first == '"') {
        return {Kind::string, quoted(), line};
    }
    if (first >= 'a' && first <= 'z') {
        return {Kind::name, std::string{cut(rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789"))}, line};
    }
    const auto* symbol = std::ranges::find_if(long_symbols, [&](auto text) { return rest_.starts_with(text); });
    const std::size_t length = symbol != long_symbols.end()   ? symbol->size()
                               : first == '#'                 ? generate_mark.size()
                               : first >= 'A' && first <= 'Z' ? rest_.find_first_of(" \t\r\n(),")
                                                              : 1;
    return {Kind::symbol, std::string{cut(length)}, line};
}

Scanner::Lexeme Scanner::number() {
    const auto after_digits = [&](std::size_t from) {
        return std::min(rest_.find_first_not_of(decimal_digits, from), rest_.size());
    };
    const auto is_at = [&](std::size_t at, std::string_view wanted) {
        return at < rest_.size() && wanted.find(rest_[at]) != std::string_view::npos;
    };
    const std::size_t whole = after_digits(0);
    std::size_t end = is_at(whole, ".") ? after_digits(whole + 1) : whole;
    if (const std::size_t digit = end + 1 + is_at(end + 1, "+-"); is_at(end, "eE") && is_at(digit, decimal_digits)) {
        end = after_digits(digit);
    }
    return {end == whole ? Kind::integer : Kind::real, std::string{cut(end)}, line_};
}

std::string Scanner::quoted() {
    constexpr std::string_view escapes = "ntrbf\"\\", meanings = "\n\t\r\b\f\"\\";
    std::string text;
    for (cut(1); !rest_.starts_with('"');) {
        if (rest_.empty()) {
            throw bad_input("A string has no closing quotation mark.");
        }
        const char c = cut(1).front();
        const std::size_t octal = std::min({rest_.find_first_not_of("01234567"), rest_.size(), std::size_t{3}});
        if (c == '\\' && octal > 0) {
            text += static_cast<char>(std::stoi(std::string{cut(octal)}, nullptr, 8));
        } else if (c == '\\' && (rest_.starts_with('\n') || rest_.starts_with("\r\n"))) {
            cut(rest_.find('\n') + 1);
        } else if (c == '\\' && !rest_.empty() && escapes.find(rest_.front()) != std::string_view::npos) {
            text += meanings[escapes.find(cut(1))];
        } else {
            text += c;
        }
    }
    cut(1);
    return text;
}

}  // namespace gavel::problems::grammar
