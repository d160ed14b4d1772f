#include "judge/similarity/dialects.hpp"

#include <map>

namespace gavel::similarity {
namespace {

// An empty spelling drops the token.
using Spellings = std::map<std::string_view, std::string_view>;

const Spellings& spellings_of(Syntax syntax) {
    static const std::map<Syntax, Spellings> by_syntax{
        {Syntax::rust, {{"fn", "auto"}, {"let", "auto"}, {"mut", ""}, {"use", "using"}, {"loop", "while"}}},
        {Syntax::optional_semicolons,
         {{"func", "auto"}, {"fun", "auto"}, {"function", "auto"}, {"let", "auto"}, {"val", "auto"}, {":=", "="}}},
        {Syntax::pascal, {{"begin", "{"},        {"end", "}"},       {"then", ""},           {"do", ""},
                          {":=", "="},           {"=", "=="},        {"<>", "!="},           {"div", "/"},
                          {"mod", "%"},          {"uses", "using"},  {"program", "package"}, {"function", "auto"},
                          {"procedure", "auto"}, {"integer", "int"}, {"longint", "int"},     {"int64", "int"},
                          {"real", "double"},    {"readln", "read"}, {"write", "print"},     {"writeln", "print"}}}};
    static const Spellings none;
    const auto found = by_syntax.find(syntax);
    return found == by_syntax.end() ? none : found->second;
}

bool ends_a_statement(const Token& last, const Token& next) {
    const bool complete = last.kind != Token::Kind::symbol || last.text == ")" || last.text == "]" ||
                          last.text == "++" || last.text == "--" || last.text == "*";
    return last.line < next.line && complete && (next.kind != Token::Kind::symbol || next.text == "}");
}

}  // namespace

std::vector<Token> respelt_tokens(std::string_view source, Syntax syntax) {
    const Spellings& spellings = spellings_of(syntax);
    std::vector<Token> tokens;
    for (Token token : tokens_of(source, syntax)) {
        if (syntax == Syntax::optional_semicolons && !tokens.empty() && ends_a_statement(tokens.back(), token)) {
            tokens.push_back({Token::Kind::symbol, ";", tokens.back().end(), tokens.back().line});
        }
        if (const auto found = spellings.find(token.text); found != spellings.end()) {
            token.text = found->second;
            token.kind = token.text.size() <= 2 ? Token::Kind::symbol : Token::Kind::word;
        }
        if (!token.text.empty()) {
            tokens.push_back(token);
        }
    }
    return tokens;
}

}  // namespace gavel::similarity
