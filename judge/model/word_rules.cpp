#include "judge/model/word_rules.hpp"

#include <algorithm>
#include <map>

#include "judge/model/language_profile.hpp"
#include "support/strings.hpp"

namespace gavel {
namespace {

bool is_formatted_string(const Token& prefix, const Token& literal) {
    const std::string letters = lower_case(prefix.text);
    return literal.kind == Token::Kind::literal && prefix.end() == literal.begin &&
           (letters == "f" || letters == "fr" || letters == "rf");
}

// The code between the braces of a Python f-string.
void add_fields(const Token& literal, std::vector<Token>& tokens) {
    for (std::string_view text = literal.text; !text.empty();) {
        take_until(text, "{");
        if (text.starts_with('{')) {
            text.remove_prefix(1);
            continue;
        }
        for (Token token : tokens_of(take_until(text, "}"), Syntax::python)) {
            token.line = literal.line;
            tokens.push_back(token);
        }
    }
}

// With those of preprocessor lines, whose marks it blanks.
std::vector<Token> code_tokens(std::string& text, Syntax syntax) {
    if (syntax == Syntax::c_like) {
        std::ranges::replace(text, '#', ' ');
    }
    std::vector<Token> tokens;
    Token previous;
    for (const Token& token : tokens_of(text, syntax)) {
        if (syntax == Syntax::python && is_formatted_string(previous, token)) {
            tokens.pop_back();
            add_fields(token, tokens);
        } else {
            tokens.push_back(token);
        }
        previous = token;
    }
    return tokens;
}

struct WordUse {
    std::string file;
    int line = 0;
};

// The first use of each.
std::map<std::string, WordUse> uses_of(const std::vector<std::string>& words, const Source& source,
                                       const config::Language& language) {
    const Syntax syntax = profile_of(language.icpc_code).syntax;
    std::map<std::string, WordUse> uses;
    for (auto& [file, text] : source.files()) {
        const std::string extension = extension_of(file);
        if (file != source.name && !extension.starts_with(".h") &&
            std::ranges::count(language.extensions, extension) == 0) {
            continue;
        }
        const std::vector<Token> tokens = code_tokens(text, syntax);
        for (const std::string& word : words) {
            const auto use =
                std::ranges::search(tokens, tokens_of(word, Syntax::plain), {}, &Token::text, &Token::text);
            if (!use.empty()) {
                uses.try_emplace(word, WordUse{file, use.front().line});
            }
        }
    }
    return uses;
}

}  // namespace

std::optional<Message> broken_word_rules(const problems::Definition& definition, const Source& source,
                                         const std::vector<config::Language>& languages) {
    std::vector<std::string> words = definition.forbidden_words;
    words.insert(words.end(), definition.required_words.begin(), definition.required_words.end());
    const config::Language* language = config::find_language(languages, source.language);
    if (words.empty() || language == nullptr) {
        return std::nullopt;
    }
    const auto uses = uses_of(words, source, *language);
    std::vector<Message> lines;
    for (const std::string& word : definition.forbidden_words) {
        if (const auto use = uses.find(word); use != uses.end()) {
            const auto& [file, line] = use->second;
            lines.push_back(file.empty()
                                ? say("Line {0} uses `{1}`, which this problem forbids.", line, word)
                                : say("Line {0} of {2} uses `{1}`, which this problem forbids.", line, word, file));
        }
    }
    for (const std::string& word : definition.required_words) {
        if (!uses.contains(word)) {
            lines.push_back(say("This problem requires `{0}`, which your program does not use.", word));
        }
    }
    return lines.empty() ? std::nullopt : std::optional{joined(lines, "\n")};
}

}  // namespace gavel
