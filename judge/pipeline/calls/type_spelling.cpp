#include "judge/pipeline/calls/type_spelling.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace gavel::pipeline {
namespace {

bool says_nothing_of_values(std::string_view word) {
    static const std::set<std::string_view> words{
        "&",       "&&",           "abstract", "class",    "const",    "constexpr",  "default",
        "enum",    "explicit",     "extern",   "final",    "friend",   "inline",     "mutable",
        "private", "protected",    "public",   "register", "restrict", "__restrict", "static",
        "struct",  "synchronized", "typedef",  "typename", "virtual",  "volatile"};
    return words.contains(word);
}

bool is_number_word(std::string_view word) {
    static const std::set<std::string_view> words{"char", "double", "float", "int", "long", "short", "unsigned"};
    return words.contains(word);
}

}  // namespace

void TypeSpeller::add_alias(std::string_view name, std::string type) {
    constexpr std::size_t longest = 200;  // Aliases of aliases could double without end.
    if (type.size() <= longest) {
        aliases_.insert_or_assign(std::string{name}, std::move(type));
    }
}

std::string TypeSpeller::type(TokenRun tokens) const {
    // C++ does not turn a char** into a const char**.
    const bool keeps_const = std::ranges::count(tokens, "*", &Token::text) > 1;
    std::string text = keeps_const && tokens.front().text == "const" ? "const" : "";
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view word = tokens[i].text;
        if (i + 1 < tokens.size() && (tokens[i + 1].text == "::" || tokens[i + 1].text == ".")) {
            ++i;
        } else if (!says_nothing_of_values(word)) {
            const bool after_word = !text.empty() && (std::isalnum(static_cast<unsigned char>(text.back())) != 0);
            const auto alias = aliases_.find(word);
            text += after_word && tokens[i].kind == Token::Kind::word ? " " : "";
            text += alias != aliases_.end() ? alias->second : word == "," ? ", " : word == "..." ? "[]" : word;
        }
    }
    return text;
}

problems::calls::Parameter TypeSpeller::declared(TokenRun tokens) const {
    const std::size_t value = std::min(find_outside(tokens, "="), find_outside(tokens, "{"));
    problems::calls::Parameter parameter{.has_default = value < tokens.size()};
    std::vector<Token> rest{tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(value)};
    std::size_t dimensions = 0;
    for (; !rest.empty() && rest.back().text == "]"; ++dimensions) {
        while (!rest.empty() && rest.back().text != "[") {
            rest.pop_back();
        }
        rest.resize(std::max<std::size_t>(rest.size(), 1) - 1);
    }
    if (rest.size() > 1 && rest.back().kind == Token::Kind::word && !is_number_word(rest.back().text) &&
        rest[rest.size() - 2].text != "::" && !type(TokenRun{rest}.first(rest.size() - 1)).empty()) {
        parameter.name = rest.back().text;
        rest.pop_back();
    }
    if (!is_java_ && dimensions > 0) {
        rest.push_back({.text = "*"});
        --dimensions;
    }
    parameter.type = type(rest);
    for (; dimensions > 0; --dimensions) {
        parameter.type += is_java_ ? "[]" : "[n]";
    }
    return parameter;
}

}  // namespace gavel::pipeline
