#include "judge/pipeline/calls/signatures.hpp"

#include <algorithm>

#include "support/strings.hpp"

namespace gavel::pipeline {
namespace {

int bracket_step(const Token& token) {
    const auto is_one_of = [&](std::string_view marks) {
        return token.text.size() == 1 && marks.find(token.text) != std::string_view::npos;
    };
    return is_one_of("([{") ? 1 : is_one_of(")]}") ? -1 : 0;
}

}  // namespace

std::vector<Macro> macros_in(std::string_view source) {
    std::vector<Macro> macros;
    for (std::string_view line : lines_of(source)) {
        constexpr std::string_view directive = "define";
        line = trimmed(line);
        if (line.starts_with('#') && trimmed(line.substr(1)).starts_with(directive)) {
            line = trimmed(trimmed(line.substr(1)).substr(directive.size()));
            const std::vector<Token> tokens = tokens_of(line, Syntax::c_like);
            if (!tokens.empty() && tokens.front().kind == Token::Kind::word) {
                macros.push_back({tokens.front().text, line.substr(tokens.front().end())});
            }
        }
    }
    return macros;
}

std::string spelling_of(TokenRun tokens) {
    std::string text;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        text += i > 0 && tokens[i].begin > tokens[i - 1].end() ? " " : "";
        text += tokens[i].text;
    }
    return text;
}

std::size_t find_outside(TokenRun tokens, std::string_view symbol) {
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view text = tokens[i].text;
        if (depth <= 0 && text == symbol) {
            return i;
        }
        depth += text == "<" ? 1 : text == ">" ? -1 : text == ">>" ? -2 : bracket_step(tokens[i]);
    }
    return tokens.size();
}

std::vector<TokenRun> split_at_commas(TokenRun tokens) {
    std::vector<TokenRun> parts;
    while (!tokens.empty()) {
        const std::size_t comma = find_outside(tokens, ",");
        if (comma > 0) {
            parts.push_back(tokens.first(comma));
        }
        tokens = tokens.subspan(std::min(comma + 1, tokens.size()));
    }
    return parts;
}

std::size_t closing_of(TokenRun tokens, std::size_t open) {
    for (int depth = 0; open < tokens.size(); ++open) {
        depth += bracket_step(tokens[open]);
        if (depth <= 0) {
            break;
        }
    }
    return std::min(open, tokens.size());
}

}  // namespace gavel::pipeline
