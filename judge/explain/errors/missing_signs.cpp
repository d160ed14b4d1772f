#include "judge/explain/errors/missing_signs.hpp"

#include <ranges>

#include "judge/explain/text/scanning.hpp"
#include "judge/model/tokens.hpp"

namespace gavel::explain {
namespace {

// Of the line that each token stands on.
std::vector<std::size_t> indentations_of(std::string_view source, const std::vector<Token>& tokens) {
    constexpr std::size_t tab_width = 4;
    std::vector<std::size_t> indentations;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i > 0 && tokens[i].line == tokens[i - 1].line) {
            indentations.push_back(indentations.back());
            continue;
        }
        const std::string_view line = source.substr(source.rfind('\n', tokens[i].begin) + 1);
        const std::string_view blanks = line.substr(0, line.find_first_not_of(" \t"));
        indentations.push_back(blanks.size() +
                               (tab_width - 1) * static_cast<std::size_t>(std::ranges::count(blanks, '\t')));
    }
    return indentations;
}

// Tokens by index.
struct OpenBlock {
    std::size_t brace = 0;
    std::size_t last = 0;
};

// Each block whose indentation ends without its brace, and then the one that is still open at the end.
std::vector<OpenBlock> open_blocks(std::string_view source, const std::vector<Token>& tokens) {
    const std::vector<std::size_t> indentations = indentations_of(source, tokens);
    std::vector<OpenBlock> blocks;
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const bool is_label = token.text == "case" || (i + 1 < tokens.size() && tokens[i + 1].text == ":");
        if (blocks.empty() && !open.empty() && token.line > tokens[i - 1].line && !is_label) {
            const std::size_t outer = indentations[open.back()];
            const bool is_indented = indentations[open.back() + 1] > outer;
            if (is_indented && indentations[i] + (token.text == "}" ? 1 : 0) <= outer) {
                blocks.push_back({open.back(), i - 1});
            }
        }
        if (token.text == "{") {
            open.push_back(i);
        } else if (token.text == "}" && !open.empty()) {
            open.pop_back();
        }
    }
    if (open.empty()) {
        return {};
    }
    blocks.push_back({open.back(), tokens.size() - 1});
    return blocks;
}

}  // namespace

// A compiler misses a semicolon either on its own line or at the next statement.
std::vector<Fix> fixes_for_semicolon(const Diagnosis& error, const std::string& source) {
    const std::vector<Token> tokens = tokens_of(source, Syntax::c_like);
    // Without its opening brace, a function would pass for a declaration that lacks the semicolon.
    if (!holds(error.report, "expected") ||
        std::ranges::count(tokens, "{", &Token::text) != std::ranges::count(tokens, "}", &Token::text)) {
        return {};
    }
    std::vector<Fix> fixes;
    int next_line = error.line + 1;
    int tried = 0;
    for (const Token& token : std::views::reverse(tokens)) {
        if (token.line < next_line && tried++ < 2 && token.text != ";" && token.text != "{") {
            Fix& fix = fixes.emplace_back(
                Fix{std::string{source}.insert(token.end(), ";"),
                    error.reworded(Cause::missing_semicolon,
                                   say("Line {0} lacks its semicolon. Add `;` at its end.", token.line))});
            fix.diagnosis.line = token.line;
        }
        next_line = std::min(next_line, token.line);
    }
    return fixes;
}

std::vector<Fix> fixes_for_brace(const Diagnosis& error, const std::string& source) {
    const std::vector<Token> tokens = tokens_of(source, Syntax::c_like);
    std::vector<Fix> fixes;
    for (const auto& [brace, last] : open_blocks(source, tokens)) {
        Fix& fix = fixes.emplace_back(
            Fix{std::string{source}.insert(tokens[last].end(), "}"),
                error.reworded(Cause::unclosed_bracket,
                               say("The `{1}` on line {0} is never closed. Add `{2}` after line {3}.",
                                   tokens[brace].line, "{", "}", tokens[last].line))});
        fix.diagnosis.line = tokens[brace].line;
    }
    return fixes;
}

}  // namespace gavel::explain
