#include "judge/similarity/dead_code.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <unordered_map>

#include "judge/similarity/dialects.hpp"
#include "judge/similarity/own_names.hpp"
#include "judge/similarity/vocabulary.hpp"

namespace gavel::similarity {
namespace {

constexpr std::size_t longest_reader = 160;  // In tokens.
constexpr std::size_t longest_heading = 12;  // Before a function's name, or after its parameters.
constexpr std::size_t shortest_program = 40;

struct Function {
    std::string_view name;
    std::size_t begin = 0;
    std::size_t end = 0;
};

class Pruner {
public:
    Pruner(std::string_view source, Syntax syntax)
        : source_{source},
          python_{syntax == Syntax::python},
          tokens_{respelt_tokens(source, syntax)},
          partners_{partners_of(tokens_)},
          dead_(tokens_.size()) {
        mark_own_names(tokens_, partners_, syntax);
    }

    std::vector<Token> prune(std::span<const std::string> called) {
        drop_idle_statements();
        drop_functions(called);
        drop_unused_variables();
        std::vector<Token> live;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (!dead_[i]) {
                live.push_back(tokens_[i]);
            }
        }
        return live;
    }

private:
    [[nodiscard]] std::string_view text(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
    [[nodiscard]] bool is_word(std::size_t i) const {
        return i < tokens_.size() && tokens_[i].kind == Token::Kind::word;
    }
    [[nodiscard]] bool is_name(std::size_t i) const {
        return is_word(i) && !is_given_word(text(i)) && !is_type_word(text(i));
    }
    [[nodiscard]] bool starts_line(std::size_t i) const { return i == 0 || tokens_[i - 1].line < tokens_[i].line; }
    [[nodiscard]] bool starts_statement(std::size_t i) const {
        return python_ ? starts_line(i) : i == 0 || text(i - 1) == ";" || text(i - 1) == "{" || text(i - 1) == "}";
    }
    [[nodiscard]] std::size_t indentation(std::size_t i) const {
        return tokens_[i].begin - (source_.rfind('\n', tokens_[i].begin) + 1);
    }
    [[nodiscard]] std::size_t skip(std::size_t i) const { return std::max(i, partners_[i]) + 1; }

    // In Python with the block that it heads.
    [[nodiscard]] std::size_t end_of_statement(std::size_t start) const {
        for (std::size_t i = skip(start); i < tokens_.size(); i = skip(i)) {
            if (python_ ? starts_line(i) && indentation(i) <= indentation(start) : text(i) == "}") {
                return i;
            }
            if (!python_ && (text(i) == ";" || (text(i) == "{" && text(i - 1) == ")"))) {
                return skip(i);
            }
        }
        return tokens_.size();
    }

    void drop(std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < std::min(end, tokens_.size()); ++i) {
            dead_[i] = true;
        }
    }

    void drop_idle_statements() {
        static const std::set<std::string_view> declarative{"import", "package", "using", "typedef", "from"};
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const std::string_view condition = text(i + (python_ ? 1 : 2));
            const std::string_view after = text(i + (python_ ? 2 : 3));
            const bool never = (text(i) == "if" || text(i) == "while") && (after == ")" || after == ":") &&
                               (condition == "false" || condition == "False" || condition == "0");
            if (never || (starts_statement(i) && declarative.contains(text(i)) && is_word(i + 1))) {
                const std::size_t end = end_of_statement(i);
                drop(i, end);
                i = end - 1;
            }
        }
    }

    // The outermost ones, which may be methods.
    [[nodiscard]] std::vector<Function> functions() const {
        std::vector<Function> found;
        for (std::size_t i = 1; i + 1 < tokens_.size(); ++i) {
            if (!is_word(i) || text(i + 1) != "(" || text(i - 1) == "new") {
                continue;
            }
            Function function{text(i), i - 1};
            if (python_) {
                function.end = text(i - 1) == "def" ? end_of_statement(i - 1) : 0;
            } else if (is_word(i - 1) ? text(i - 1) != "else" : is_name(i)) {
                std::size_t body = skip(i + 1);
                for (const std::size_t last = body + longest_heading;
                     body < last && (is_word(body) || text(body) == ",");) {
                    ++body;
                }
                function.end = text(body) == "{" ? skip(body) : 0;
                for (function.begin = i; !starts_statement(function.begin) && i - function.begin < longest_heading;) {
                    --function.begin;
                }
            }
            if (function.end > i) {
                function.end = std::min(function.end, tokens_.size());
                found.push_back(function);
                i = function.end - 1;
            }
        }
        return found;
    }

    [[nodiscard]] bool is_reader(const Function& function) const {
        const auto body = std::span{tokens_}.subspan(function.begin, function.end - function.begin);
        const std::size_t longest = names_a_reader(function.name) ? longest_reader : longest_reader / 4;
        return !is_called_unseen(function.name) && body.size() <= longest &&
               std::ranges::any_of(body, is_raw_input, &Token::text);
    }

    void drop_functions(std::span<const std::string> called) {
        const std::vector<Function> all = functions();
        std::unordered_multimap<std::string_view, const Function*> uncalled;
        std::vector<Function> to_read;
        std::size_t outside = 0;
        for (const Function& function : all) {
            to_read.push_back({.begin = std::min(outside, function.begin), .end = function.begin});
            outside = function.end;
            if (is_called_unseen(function.name) || std::ranges::count(called, function.name) > 0) {
                to_read.push_back(function);
            } else if (is_reader(function)) {
                drop(function.begin, function.end);
            } else {
                uncalled.emplace(function.name, &function);
            }
        }
        // Without a starting point it is a library, as in a task that asks for one function.
        if (!python_ && std::ranges::find(all, "main", &Function::name) == all.end()) {
            return;
        }
        to_read.push_back({.begin = outside, .end = tokens_.size()});
        while (!to_read.empty()) {
            const Function part = to_read.back();
            to_read.pop_back();
            for (std::size_t i = part.begin; i < part.end; ++i) {
                if (!dead_[i] && is_word(i) && (i == 0 || text(i - 1) != "class")) {
                    for (auto [callee, end] = uncalled.equal_range(text(i)); callee != end; ++callee) {
                        to_read.push_back(*callee->second);
                    }
                    uncalled.erase(text(i));
                }
            }
        }
        std::size_t unused = 0;
        for (const auto& [name, function] : uncalled) {
            unused += function->end - function->begin;
        }
        // With next to nothing left, they are called in a way that is not seen here: by a macro, a string or a test.
        const auto live = static_cast<std::size_t>(std::count(dead_.begin(), dead_.end(), false));
        if (live < unused + shortest_program && 2 * live < 3 * unused) {
            return;
        }
        for (const auto& [name, function] : uncalled) {
            drop(function->begin, function->end);
        }
    }

    // A statement that declares or sets a name which stands nowhere else.
    void drop_unused_variables() {
        std::unordered_map<std::string_view, int> uses;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            uses[text(i)] += dead_[i] ? 0 : 1;
        }
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (dead_[i] || !starts_statement(i)) {
                continue;
            }
            std::size_t name = i;
            while (is_word(name + 1) || text(name + 1) == "[" || text(name + 1) == "]") {
                name = text(name + 1) == "[" && text(name + 2) != "]" ? tokens_.size() : name + 1;
            }
            if (is_name(name) && uses[text(name)] == 1 && (python_ ? name == i : name > i) &&
                (text(name + 1) == "=" || text(name + 1) == ";")) {
                drop(i, end_of_statement(i));
            }
            i = name < tokens_.size() ? name : i;
        }
    }

    std::string_view source_;
    bool python_;
    std::vector<Token> tokens_;
    std::vector<std::size_t> partners_;
    std::vector<bool> dead_;
};

}  // namespace

std::vector<std::size_t> partners_of(std::span<const Token> tokens) {
    std::vector<std::size_t> partners(tokens.size());
    std::iota(partners.begin(), partners.end(), 0);
    std::array<std::vector<std::size_t>, 3> open;  // Braces, square brackets and round ones.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::size_t mark =
            tokens[i].text.size() == 1 ? std::string_view{"{}[]()"}.find(tokens[i].text) : std::string_view::npos;
        if (mark == std::string_view::npos) {
            continue;
        }
        std::vector<std::size_t>& alike = open.at(mark / 2);
        if (mark % 2 == 0) {
            alike.push_back(i);
        } else if (!alike.empty()) {
            partners[i] = alike.back();
            partners[partners[i]] = i;
            // Whatever was opened since then stays without a partner.
            for (std::vector<std::size_t>& kind : open) {
                while (!kind.empty() && kind.back() >= partners[i]) {
                    kind.pop_back();
                }
            }
        }
    }
    return partners;
}

std::vector<Token> live_tokens(std::string_view source, Syntax syntax, std::span<const std::string> called) {
    return syntax == Syntax::plain ? tokens_of(source, syntax) : Pruner{source, syntax}.prune(called);
}

}  // namespace gavel::similarity
