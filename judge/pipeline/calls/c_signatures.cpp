// signatures_in_c_like() of signatures.hpp.
#include <algorithm>
#include <optional>
#include <set>

#include "judge/pipeline/calls/signatures.hpp"
#include "judge/pipeline/calls/type_spelling.hpp"

namespace gavel::pipeline {
namespace {

using problems::calls::Parameter, problems::calls::Role, problems::calls::Signature;

constexpr int deepest_scope = 8;
constexpr std::size_t most_signatures = 1000;
// In tokens. The work on a declaration grows as its square, and each subclass copies it.
constexpr std::size_t longest_head = 500;
constexpr std::size_t longest_base_list = 16;

bool has_word(TokenRun tokens, std::string_view word) {
    return std::ranges::count(tokens, word, &Token::text) > 0;
}

struct Declaration {
    TokenRun head;  // Up to its body or semicolon.
    std::optional<TokenRun> body;
};

// Attributes and annotations.
TokenRun without_preface(TokenRun head) {
    const auto after = [&](std::size_t open) {
        return head.subspan(std::min(closing_of(head, open) + 1, head.size()));
    };
    while (head.size() > 2) {
        if (head[0].text == "[") {
            head = after(0);
        } else if (head[0].text == "__attribute__") {
            head = after(1);
        } else if (head[0].text == "@") {
            head = head[2].text == "(" ? after(2) : head.subspan(2);
        } else {
            break;
        }
    }
    return head;
}

// Removes the first declaration from `tokens`. Braces that only give a value stay in its head.
Declaration take_declaration(TokenRun& tokens) {
    bool has_value = false, has_parameters = false, has_initialisers = false;
    std::size_t at = 0;
    std::optional<TokenRun> body;
    for (; at < tokens.size() && tokens[at].text != ";"; ++at) {
        const std::string_view text = tokens[at].text, before = at > 0 ? tokens[at - 1].text : "";
        const std::size_t end = text == "(" || text == "{" ? closing_of(tokens, at) : at;
        const bool goes_on = end + 1 < tokens.size() && tokens[end + 1].text == ",";
        if (text == "{" && !has_value && !goes_on && (!has_initialisers || before == ")" || before == "}")) {
            body = tokens.subspan(at + 1, end - at - 1);
            break;
        }
        has_value = has_value || (text == "=" && before != "operator");
        has_initialisers = has_initialisers || (text == ":" && has_parameters);
        has_parameters = has_parameters || text == "(";
        at = end;
    }
    const TokenRun head = tokens.first(std::min({at, tokens.size(), longest_head}));
    tokens = tokens.subspan(std::min(at + 1 + (body ? body->size() + 1 : 0), tokens.size()));
    return {without_preface(head), body};
}

class DeclarationReader {
public:
    DeclarationReader(std::string_view source, std::string_view language)
        : is_java_{language == "java"}, is_cpp_{language == "cpp"}, speller_{is_java_} {
        for (const Macro& macro : macros_in(source)) {
            if (const auto tokens = tokens_of(macro.text, Syntax::c_like);
                !tokens.empty() && tokens.front().kind == Token::Kind::word) {
                speller_.add_alias(macro.name, speller_.type(tokens));
            }
        }
        read_scope(tokens_of(source, Syntax::c_like), {});
    }

    Signatures signatures;

private:
    struct Scope {
        std::string owner;
        bool is_open = true;
        int depth = 0;
    };

    void read_scope(TokenRun tokens, Scope scope) {
        while (!tokens.empty() && scope.depth < deepest_scope && signatures.size() < most_signatures) {
            if (tokens.size() > 1 && tokens[1].text == ":") {
                scope.is_open = tokens[0].text == "public";
                tokens = tokens.subspan(2);
                continue;
            }
            const auto [head, body] = take_declaration(tokens);
            if (head.empty() || head[0].text == "template" || head[0].text == "friend" || has_word(head, "operator")) {
                continue;
            }
            const std::size_t open = find_outside(head, "("), value = find_outside(head, "=");
            if (body && (head.back().text == "namespace" || head.back().kind == Token::Kind::literal)) {
                read_scope(*body, {.depth = scope.depth + 1});
            } else if (const auto keyword = class_keyword(head, open); body && keyword < head.size()) {
                const bool is_typedef = head[0].text == "typedef";
                read_class(head.subspan(keyword), *body, is_typedef ? take_declaration(tokens).head : TokenRun{},
                           scope);
            } else if (head[0].text == "using" && value == 2 && head.size() > 2) {
                speller_.add_alias(head[1].text, speller_.type(head.subspan(value + 1)));
            } else if (head[0].text == "typedef") {
                const Parameter alias = speller_.declared(head);
                speller_.add_alias(alias.name, alias.type);
            } else if (scope.is_open && open < value && open > 0) {
                read_function(head, open, scope.owner);
            } else if (scope.is_open && !scope.owner.empty() && head[0].text != "using") {
                read_fields(head, scope.owner);
            }
        }
    }

    [[nodiscard]] std::size_t class_keyword(TokenRun head, std::size_t open) const {
        for (std::size_t i = 0; i < open; ++i) {
            const std::string_view word = head[i].text;
            const bool is_plain = word == "class" || word == "enum" || word == (is_java_ ? "interface" : "struct");
            if ((is_plain && open == head.size()) || (is_java_ && word == "record" && i + 1 < open)) {
                return i;
            }
        }
        return head.size();
    }

    // `head` starts with the keyword. `alias` is what follows the body of a typedef.
    void read_class(TokenRun head, TokenRun body, TokenRun alias, const Scope& outer) {
        const std::size_t name_at = head.size() > 2 && head[1].text == "class" ? 2 : 1;
        const std::string name{!alias.empty() ? alias.back().text : name_at < head.size() ? head[name_at].text : ""};
        if (head[0].text == "enum" && !is_java_) {
            speller_.add_alias(name, "int");
        } else if (has_word(alias, "*")) {
            speller_.add_alias(name, "record*");
        } else if (!name.empty() && head[0].text != "enum" && (is_java_ || (is_cpp_ && outer.owner.empty()))) {
            const std::size_t first = signatures.size();
            if (head[0].text == "record") {
                read_function(head.subspan(1), find_outside(head.subspan(1), "("), name);
            }
            read_scope(body, {name, is_java_ || head[0].text == "struct", outer.depth + 1});
            add_implied_constructor(name, first);
            const TokenRun rest = head.subspan(std::min(name_at + 1, head.size()));
            for (const Token& base : rest.first(std::min(rest.size(), longest_base_list))) {
                inherit(name, base.text);
            }
        }
    }

    // That of a struct takes its fields.
    void add_implied_constructor(const std::string& name, std::size_t first_member) {
        Signature implied{.role = Role::constructor, .owner = name, .name = name, .declaration = "class " + name};
        for (const Signature& member : std::span{signatures}.subspan(first_member)) {
            if (member.role == Role::constructor && member.owner == name) {
                return;
            }
            if (member.role == Role::attribute && is_cpp_) {
                implied.parameters.push_back({member.name, member.result, true});
            }
        }
        add(std::move(implied));
    }

    void inherit(const std::string& name, std::string_view base) {
        if (!inherited_.emplace(name, base).second) {
            return;
        }
        std::vector<Signature> members;
        std::ranges::copy_if(signatures, std::back_inserter(members), [&](const Signature& signature) {
            return signature.owner == base && (signature.role == Role::method || signature.role == Role::attribute);
        });
        for (Signature& member : members) {
            member.owner = name;
            add(std::move(member));
        }
    }

    void read_function(TokenRun head, std::size_t open, const std::string& owner) {
        const std::size_t close = closing_of(head, open);
        const std::string_view before = open > 1 ? head[open - 2].text : "";
        if (open == 0 || close == head.size() || head[open - 1].kind != Token::Kind::word ||
            head[open - 1].text == "main" || before == "::" || before == "~" || has_word(head, "delete")) {
            return;
        }
        const TokenRun after = head.subspan(close + 1);
        const std::size_t arrow = find_outside(after, "->");
        Signature signature{
            .owner = owner,
            .name = std::string{head[open - 1].text},
            .result = speller_.type(arrow < after.size() ? after.subspan(arrow + 1) : head.first(open - 1)),
            .is_static = !owner.empty() && has_word(head.first(open), "static"),
            .declaration = spelling_of(head.first(close + 1))};
        if (signature.name == owner) {
            signature.role = Role::constructor;
        } else if (!owner.empty() && !signature.is_static && owner != "Solution") {
            signature.role = Role::method;
        } else if (signature.result.empty()) {
            signature.result = "int";  // As in early C.
        }
        for (const TokenRun parameter : split_at_commas(head.subspan(open + 1, close - open - 1))) {
            if (parameter.front().kind != Token::Kind::word && parameter.front().text != "@") {
                return;  // A variable with the arguments of its constructor.
            }
            if (parameter.size() > 1 || parameter.front().text != "void") {
                signature.parameters.push_back(speller_.declared(without_preface(parameter)));
            }
        }
        add(std::move(signature));
    }

    void read_fields(TokenRun head, const std::string& owner) {
        std::string type;
        for (const TokenRun part : split_at_commas(head)) {
            Parameter field = speller_.declared(part);
            if (type.empty()) {
                type = field.type;
            } else {
                field.name = part.front().text;
            }
            if (!field.name.empty() && !has_word(head, "static")) {
                add({.role = Role::attribute,
                     .owner = owner,
                     .name = field.name,
                     .result = type,
                     .declaration = type + " " + field.name});
            }
        }
    }

    // The first declaration of a function has its defaults.
    void add(Signature signature) {
        std::vector key{signature.owner, signature.name};
        std::ranges::transform(signature.parameters, std::back_inserter(key), &Parameter::type);
        if (signatures.size() < most_signatures && known_.insert(std::move(key)).second) {
            signatures.push_back(std::move(signature));
        }
    }

    bool is_java_;
    bool is_cpp_;
    TypeSpeller speller_;
    std::set<std::vector<std::string>> known_;
    std::set<std::pair<std::string, std::string>> inherited_;
};

}  // namespace

Signatures signatures_in_c_like(std::string_view source, std::string_view icpc_code) {
    return DeclarationReader{source, icpc_code}.signatures;
}

}  // namespace gavel::pipeline
