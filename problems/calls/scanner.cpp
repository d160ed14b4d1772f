#include "problems/calls/scanner.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>

#include "problems/calls/notation.hpp"
#include "support/lines.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::problems::calls {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view no_break_space = "\u00a0";
constexpr std::size_t longest_utf8_character = 4;

bool is_among(char c, std::string_view marks) {
    return marks.find(c) != std::string_view::npos;
}

bool is_name_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::optional<std::uint64_t> in_base(std::string_view digits, int base) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
    return error == std::errc{} && end == digits.end() ? std::optional{number} : std::nullopt;
}

// The word has no sign and no underscores, and is in lower case.
std::optional<Value> number_spelled(std::string word, bool negative) {
    constexpr std::array<std::pair<std::string_view, int>, 3> bases{{{"0x", 16}, {"0o", 8}, {"0b", 2}}};
    for (const auto& [prefix, base] : bases) {
        if (word.starts_with(prefix)) {
            const auto number = in_base(std::string_view{word}.substr(prefix.size()), base);
            return number ? number_spelled(std::to_string(*number), negative) : std::nullopt;
        }
    }
    if (word.find_first_not_of(decimal_digits) == std::string::npos) {
        word.erase(0, std::min(word.find_first_not_of('0'), word.size() - 1));
        return Value{Value::Kind::integer, negative && word != "0" ? "-" + word : word, {}};
    }
    char* end = nullptr;
    const double number = std::strtod(word.c_str(), &end);
    return *end == '\0' ? std::optional{Value::of_real(negative ? -number : number)} : std::nullopt;
}

// Whether the bracket that opens the text has its match. Quotes are ignored, since this only picks a message.
bool is_closed(std::string_view text) {
    const char opening = text.front();
    const char closing = opening == '(' ? ')' : opening == '[' ? ']' : '}';
    int depth = 0;
    return std::ranges::any_of(text, [&](char c) { return (depth += c == opening ? 1 : c == closing ? -1 : 0) == 0; });
}

void append_character(std::uint32_t code, std::string& bytes) {
    namespace utf = boost::locale::utf;
    constexpr std::uint32_t escaped_bytes = 0xdc00, replacement_mark = 0xfffd;
    if (code >= escaped_bytes + 0x80 && code <= escaped_bytes + 0xff) {
        bytes += static_cast<char>(code - escaped_bytes);
    } else {
        utf::utf_traits<char>::encode(utf::is_valid_codepoint(code) ? code : replacement_mark,
                                      std::back_inserter(bytes));
    }
}

}  // namespace

void Scanner::skip_blanks() {
    while (!rest_.empty()) {
        if (is_among(rest_.front(), " \t")) {
            rest_.remove_prefix(1);
        } else if (rest_.starts_with(no_break_space)) {
            rest_.remove_prefix(no_break_space.size());
        } else if (!open_.empty() && is_among(rest_.front(), "#\r\n")) {
            take_line(rest_);
        } else {
            return;
        }
    }
}

char Scanner::peek() {
    skip_blanks();
    return rest_.empty() ? '\0' : rest_.front();
}

bool Scanner::accept(char mark) {
    const bool found = peek() == mark;
    rest_.remove_prefix(found ? 1 : 0);
    return found;
}

void Scanner::expect(char mark) {
    if (!accept(mark)) {
        throw unexpected(say("\"{0}\" is missing.", mark));
    }
}

bool Scanner::open(char bracket) {
    if (peek() != bracket) {
        return false;
    }
    if (std::ssize(open_) > deepest_nesting) {
        throw mistake(say("Brackets may be nested {0} deep.", deepest_nesting));
    }
    open_.push_back(rest_);
    return accept(bracket);
}

bool Scanner::close(char bracket) {
    const bool found = accept(bracket);
    if (found) {
        open_.pop_back();
    }
    return found;
}

bool Scanner::at_line_end() {
    return is_among(peek(), "#\r\n") || rest_.empty();
}

std::string_view Scanner::finish_line() {
    return take_line(rest_);
}

std::string_view Scanner::name() {
    if (is_among(peek(), decimal_digits)) {
        return {};
    }
    const std::string_view word{rest_.begin(), std::ranges::find_if_not(rest_, is_name_character)};
    rest_.remove_prefix(word.size());
    return word;
}

std::string_view Scanner::name_and_equals() {
    const std::string_view start = rest_;
    if (const std::string_view word = name(); !word.empty() && accept('=') && !rest_.starts_with('=')) {
        return word;
    }
    rest_ = start;
    return {};
}

std::optional<Value> Scanner::number() {
    if (!is_among(peek(), "+-.0123456789")) {
        return std::nullopt;
    }
    const bool negative = !accept('+') && accept('-');
    skip_blanks();
    std::string word;
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
        const char c = rest_.front();
        if (!is_name_character(c) && c != '.' && !(is_among(c, "+-") && word.ends_with('e'))) {
            break;
        }
        if (c != '_') {
            word += static_cast<char>(std::tolower(c));
        }
    }
    if (auto value = word.empty() ? std::nullopt : number_spelled(word, negative)) {
        return value;
    }
    throw unexpected(say("A number is written like 12, -0.5 or 1e9."));
}

std::optional<Value> Scanner::text() {
    const bool raw = peek() == 'r' && rest_.size() > 1 && is_among(rest_[1], "'\"");
    rest_.remove_prefix(raw ? 1 : 0);
    if (!is_among(peek(), "'\"")) {
        return std::nullopt;
    }
    const std::string_view start = rest_;
    const std::string_view quote = rest_.substr(0, rest_.starts_with("'''") || rest_.starts_with("\"\"\"") ? 3 : 1);
    rest_.remove_prefix(quote.size());
    std::string bytes;
    while (!rest_.starts_with(quote)) {
        if (rest_.empty() || (quote.size() == 1 && is_among(rest_.front(), "\r\n"))) {
            rest_ = start;
            throw mistake(say("A text has no closing quote."));
        }
        if (is_among(rest_.front(), "\r\n")) {
            take_line(rest_);
            bytes += '\n';
        } else if (rest_.front() == '\\' && !raw && rest_.size() > 1) {
            read_escape(bytes);
        } else {
            const std::string_view piece = rest_.substr(0, rest_.front() == '\\' ? 2 : 1);
            bytes += piece;
            rest_.remove_prefix(piece.size());
        }
    }
    rest_.remove_prefix(quote.size());
    return Value::of_text(std::move(bytes));
}

void Scanner::read_escape(std::string& bytes) {
    constexpr std::string_view letters = "abfnrtv\\'\"", meanings = "\a\b\f\n\r\t\v\\'\"";
    rest_.remove_prefix(1);
    const char letter = rest_.front();
    if (is_among(letter, letters)) {
        bytes += meanings[letters.find(letter)];
        rest_.remove_prefix(1);
    } else if (is_among(letter, "\r\n")) {
        take_line(rest_);
    } else if (is_among(letter, "xuU")) {
        const std::size_t length = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
        const auto code = rest_.size() > length ? in_base(rest_.substr(1, length), 16) : std::nullopt;
        if (!code) {
            throw mistake(
                say("\\{0} needs {1} hexadecimal digits. A backslash itself is written twice.", letter, length));
        }
        append_character(static_cast<std::uint32_t>(*code), bytes);
        rest_.remove_prefix(1 + length);
    } else if (is_among(letter, "01234567")) {
        const std::string_view most = rest_.substr(0, 3);
        const std::string_view digits = most.substr(0, most.find_first_not_of("01234567"));
        append_character(static_cast<std::uint32_t>(*in_base(digits, 8)), bytes);
        rest_.remove_prefix(digits.size());
    } else {
        bytes += '\\';
    }
}

Refused Scanner::mistake(const Message& what) const {
    std::size_t line = 1;
    for (std::string_view left = all_; take_line(left), !left.empty() && left.size() >= rest_.size();) {
        ++line;
    }
    return bad_input("Line {0}: {1}", line, what);
}

Refused Scanner::unexpected(const Message& expectation) {
    skip_blanks();
    for (const std::string_view quote : {"‘", "’", "“", "”", "„"}) {
        if (rest_.starts_with(quote)) {
            return mistake(say("{0} is a curly quote, as word processors make. Type a plain one: ' or \".", quote));
        }
    }
    if (const std::string_view start = cut_to(rest_, longest_utf8_character); !is_ascii(start.substr(0, 1))) {
        const auto* end = start.begin();
        boost::locale::utf::utf_traits<char>::decode(end, start.end());
        return mistake(say("\"{0}\" may stand only between quotes. Type brackets, commas and signs as in English.",
                           valid_utf8({start.begin(), end})));
    }
    if (!open_.empty() && !is_closed(open_.back())) {
        rest_ = open_.back();
        return mistake(say("\"{0}\" is never closed.", rest_.front()));
    }
    if (rest_.starts_with("==") || rest_.starts_with("->") || rest_.starts_with("=>")) {
        return mistake(say("Leave out the expected result: the solution gives it."));
    }
    if (is_among(peek(), "+-*/%")) {
        return mistake(say("Nothing is calculated here. Write the value itself."));
    }
    return mistake(expectation);
}

}  // namespace gavel::problems::calls
