#include "judge/similarity/essence.hpp"

#include <map>
#include <set>

#include "judge/similarity/dead_code.hpp"
#include "judge/similarity/vocabulary.hpp"

namespace gavel::similarity {
namespace {

using Tokens = std::vector<Token>;

// `for (start; test; step) body` becomes `start while test body step`.
Tokens with_one_loop_form(const Tokens& tokens) {
    const std::vector<std::size_t> partners = partners_of(tokens);
    const auto skip = [&](std::size_t i) { return std::max(i, partners[i]) + 1; };
    // Where the statement that starts at each token ends.
    std::vector<std::size_t> ends(tokens.size() + 1, tokens.size());
    for (std::size_t i = tokens.size(); i-- > 0;) {
        const std::string_view text = tokens[i].text;
        ends[i] = text == "}" ? i : text == ";" || text == "{" ? skip(i) : ends[skip(i)];
        if (text == "if" && ends[i] < tokens.size() && tokens[ends[i]].text == "else") {
            ends[i] = ends[ends[i]];
        }
    }

    Tokens result;
    std::multimap<std::size_t, std::span<const Token>> steps;  // By where they go.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        for (; !steps.empty() && steps.begin()->first <= i; steps.erase(steps.begin())) {
            result.insert(result.end(), steps.begin()->second.begin(), steps.begin()->second.end());
        }
        const bool heads_loop = tokens[i].text == "for" && i + 2 < tokens.size() && tokens[i + 1].text == "(";
        const std::size_t test = heads_loop ? ends[i + 2] : 0;
        if (!heads_loop || ends[test] > partners[i + 1]) {
            result.push_back(tokens[i]);
            continue;
        }
        const std::span all{tokens};
        const std::size_t close = partners[i + 1];
        result.insert(result.end(), &tokens[i + 2], &tokens[test]);
        result.push_back({.kind = Token::Kind::word, .text = "while", .line = tokens[i].line});
        result.insert(result.end(), &tokens[test], &tokens[ends[test]]);
        steps.emplace_hint(steps.lower_bound(ends[close + 1]), ends[close + 1],
                           all.subspan(ends[test], close - ends[test]));
        i = close;
    }
    return result;
}

std::string_view usual_spelling(std::string_view text) {
    static const std::map<std::string_view, std::string_view> spellings{
        {">", "<"},           {"<=", "<"},   {">=", "<"},    {"!=", "=="},      {"and", "&&"},
        {"or", "||"},         {"not", "!"},  {"->", "."},    {"puts", "print"}, {"printf", "print"},
        {"println", "print"}, {"true", "1"}, {"false", "0"}, {"True", "1"},     {"False", "0"},
        {"0L", "0"},          {"0LL", "0"},  {"1L", "1"},    {"1LL", "1"}};
    const auto found = spellings.find(text);
    return found == spellings.end() ? text : found->second;
}

// `x++`, `++x`, `x += 1` and `x = x + 1` all become `x += 1`.
void append_respelt(std::vector<Word>& words, const Word& word, const Token* next) {
    const auto back = [&](std::size_t count) { return words.size() < count ? "" : words[words.size() - count].text; };
    if (word.text == "++" || word.text == "--") {
        if (next != nullptr) {
            words.push_back({next->text, true, word.line});
        }
        words.push_back({word.text == "++" ? "+=" : "-=", false, word.line});
        words.push_back({"1", false, word.line});
    } else if (back(2) == "=" && back(1) == back(3) && (word.text == "+" || word.text == "-" || word.text == "*")) {
        words.pop_back();
        words.back().text = word.text == "+" ? "+=" : word.text == "-" ? "-=" : "*=";
    } else {
        words.push_back(word);
    }
}

}  // namespace

std::vector<Word> essence_of(std::string_view source, Syntax syntax, std::span<const std::string> called) {
    static const std::set<std::string_view> punctuation{"{", "}", "(", ")", "]", ";", ",", ":", "::", "."};
    const Tokens tokens = with_one_loop_form(live_tokens(source, syntax, called));
    std::vector<Word> words;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const std::string_view text = usual_spelling(token.text);
        if (punctuation.contains(text) || is_type_word(text)) {
            continue;
        }
        const bool prefix = (text == "++" || text == "--") && i + 1 < tokens.size() &&
                            tokens[i + 1].kind == Token::Kind::word && i > 0 &&
                            tokens[i - 1].kind == Token::Kind::symbol && tokens[i - 1].text != "]";
        const bool chosen = token.kind == Token::Kind::literal ||
                            (token.kind == Token::Kind::word && !is_given_word(token.text) && text == token.text);
        append_respelt(words, {text, chosen, token.line}, prefix ? &tokens[++i] : nullptr);
    }
    return words;
}

}  // namespace gavel::similarity
