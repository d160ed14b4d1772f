#include "judge/similarity/own_names.hpp"

#include <algorithm>
#include <initializer_list>
#include <set>
#include <vector>

#include "judge/similarity/vocabulary.hpp"

namespace gavel::similarity {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool assigns(std::string_view symbol) {
    return is_among(symbol, {"=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "++", "--"});
}

// The names that a program gives a value or a meaning, wherever it does.
class Bindings {
public:
    Bindings(std::span<const Token> tokens, std::span<const std::size_t> partners, Syntax syntax)
        : tokens_{tokens}, partners_{partners}, syntax_{syntax}, keyword_argument_(tokens.size()) {
        if (syntax == Syntax::python) {
            read_python();
        } else {
            read_c_like();
        }
    }

    [[nodiscard]] bool is_own(std::size_t i) const {
        const bool constructed = syntax_ == Syntax::c_like && is_among(text(i - 1), {">", ">>"});
        const bool called = text(i + 1) == "(" && !constructed;
        if (is_member(i)) {
            return !called && text(i - 1) != "::" &&
                   !is_among(text(i), {"first", "second", "length", "in", "out", "stdin"});
        }
        return !keyword_argument_[i] && (functions_.contains(text(i)) || (!called && variables_.contains(text(i))));
    }

private:
    [[nodiscard]] std::string_view text(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
    [[nodiscard]] bool is_member(std::size_t i) const {
        return is_among(text(i - 1), {".", "::"}) || (text(i - 1) == "->" && syntax_ == Syntax::c_like);
    }

    void bind(std::size_t i, std::set<std::string_view>& names) const {
        if (i < tokens_.size() && tokens_[i].kind == Token::Kind::word && !is_member(i) &&
            !is_keyword(text(i), syntax_)) {
            names.insert(text(i));
        }
    }

    void read_c_like() {
        bool names_a_type = false;
        for (std::size_t i = 1; i < tokens_.size(); ++i) {
            const std::string_view before = text(i - 1);
            const std::string_view after = text(i + 1);
            names_a_type = before != ";" && (names_a_type || is_among(before, {"typedef", "using", "import"}));
            const bool typed = tokens_[i - 1].kind == Token::Kind::word &&
                               !is_among(before, {"return", "new", "else", "do", "throw", "case", "extends",
                                                  "implements", "instanceof"});
            const bool declared =
                (typed || is_among(before, {">", ">>", "*", "&", "]"})) && is_among(after, {",", ";", ")", ":"});
            const bool indexed = after == "[" && text(i + 2) != "]" && before != "new";
            if (names_a_type) {
                continue;
            }
            if (typed && after == "(") {
                bind(i, functions_);
            } else if (declared || indexed || assigns(after)) {
                bind(i, variables_);
            }
        }
    }

    // Of a list such as "a, (b, c)" that starts at `i`, up to the word `end`.
    void bind_targets(std::size_t i, std::string_view end) {
        for (; i < tokens_.size() && !is_among(text(i), {end, "for", "lambda"}); ++i) {
            if (is_among(text(i - 1), {"for", "lambda", ",", "(", "*"})) {
                bind(i, variables_);
            }
        }
    }

    void read_python() {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const std::string_view word = text(i);
            if (partners_[i] > i) {
                open.push_back(i);
            } else if (partners_[i] < i) {
                open.pop_back();
            }
            const bool before_parameter =
                !open.empty() && text(open.back() - 2) == "def" && is_among(word, {"(", ",", "*"});
            if (word == "def") {
                bind(i + 1, functions_);
            } else if (word == "as" || before_parameter) {
                bind(i + 1, variables_);
            } else if (word == "for" || word == "lambda") {
                bind_targets(i + 1, word == "for" ? "in" : ":");
            } else if (!open.empty() && word == "=") {
                keyword_argument_[i - 1] = text(open.back() - 2) != "def";
            } else if (assigns(word)) {
                // In "a, b = ..." each is bound, and in "a: list = ..." the first.
                const bool annotated = text(i - 2) == ":" &&
                                       (i == 3 || (i > 3 && tokens_[i - 4].line < tokens_[i].line)) &&
                                       !is_keyword(text(i - 3), syntax_);
                std::size_t target = i - (annotated ? 3 : 1);
                for (bind(target, variables_); text(target - 1) == ","; target -= 2) {
                    bind(target - 2, variables_);
                }
            }
        }
    }

    std::span<const Token> tokens_;
    std::span<const std::size_t> partners_;
    Syntax syntax_;
    std::vector<bool> keyword_argument_;
    std::set<std::string_view> variables_;
    std::set<std::string_view> functions_;
};

}  // namespace

void mark_own_names(std::span<Token> tokens, std::span<const std::size_t> partners, Syntax syntax) {
    const std::vector<Token> original{tokens.begin(), tokens.end()};
    const Bindings bindings{original, partners, syntax};
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind == Token::Kind::word && bindings.is_own(i)) {
            tokens[i].text = as_own_name(tokens[i].text);
        }
    }
}

}  // namespace gavel::similarity
