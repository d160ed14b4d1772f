#include "judge/model/word_rules.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "judge/model/language_profile.hpp"
#include "judge/model/main_file.hpp"
#include "judge/model/sent_files.hpp"
#include "support/strings.hpp"

namespace gavel {
namespace {

// What is between the quotes of the Python f-string that the token starts, if it starts one.
std::optional<std::string_view> formatted_string_at(const Token& prefix, std::string_view source) {
    const std::string letters = lower_case(prefix.text);
    std::string_view rest = source.substr(prefix.end());
    if ((letters != "f" && letters != "fr" && letters != "rf") || (!rest.starts_with('"') && !rest.starts_with('\''))) {
        return std::nullopt;
    }
    const std::string_view quote = rest.substr(0, rest.starts_with(std::string(3, rest.front())) ? 3 : 1);
    rest.remove_prefix(quote.size());
    std::size_t length = 0;
    while (length < rest.size() && !rest.substr(length).starts_with(quote) &&
           (quote.size() > 1 || rest[length] != '\n')) {
        length += rest[length] == '\\' ? 2 : 1;
    }
    return rest.substr(0, length);
}

// The code between the braces of an f-string.
void add_fields(std::string_view text, int line, std::vector<Token>& tokens) {
    while (!text.empty()) {
        take_until(text, "{");
        if (text.starts_with('{')) {
            text.remove_prefix(1);
            continue;
        }
        for (Token token : tokens_of(take_until(text, "}"), Syntax::python)) {
            token.line = line;
            tokens.push_back(token);
        }
    }
}

// Pascal's words are the same in either case.
std::string in_one_case(const std::string& text, Syntax syntax) {
    return syntax == Syntax::pascal ? lower_case(text) : text;
}

// With those that follow a #, which it blanks, unless that starts a comment.
std::vector<Token> code_tokens(std::string& text, Syntax syntax) {
    if (syntax != Syntax::python) {
        std::ranges::replace(text, '#', ' ');
        return tokens_of(text, syntax);
    }
    std::vector<Token> tokens;
    for (const Token& token : tokens_of(text, syntax)) {
        if (const auto formatted = formatted_string_at(token, text)) {
            add_fields(*formatted, token.line, tokens);
        } else {
            tokens.push_back(token);
        }
    }
    return tokens;
}

// An included file is code, whatever its extension.
std::set<std::string> included_names(const Source& source) {
    std::set<std::string> names;
    for (const auto& [file, bytes] : source.files()) {
        std::ranges::move(quoted_includes(bytes), std::inserter(names, names.end()));
    }
    return names;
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
    const auto included = included_names(source);
    for (const auto& [file, bytes] : source.files()) {
        if (file != source.name && !is_header_name(file) && !is_in_language(file, language) &&
            !included.contains(base_name(file))) {
            continue;
        }
        std::string text = in_one_case(bytes, syntax);
        const std::vector<Token> tokens = code_tokens(text, syntax);
        for (const std::string& word : words) {
            const std::string sought = in_one_case(word, syntax);
            const auto use =
                std::ranges::search(tokens, tokens_of(sought, Syntax::plain), {}, &Token::text, &Token::text);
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
