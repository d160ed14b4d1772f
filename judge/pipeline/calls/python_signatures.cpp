// signatures_in_python() of signatures.hpp.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/pipeline/calls/signatures.hpp"
#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

using problems::calls::Role, problems::calls::Signature;

// `tokens` run from `def` to the closing bracket.
Signature python_definition(TokenRun tokens, const std::string& owner, std::string_view decorator) {
    Signature signature{.owner = owner, .name = std::string{tokens[1].text}, .declaration = spelling_of(tokens)};
    signature.is_static = decorator == "staticmethod" || decorator == "classmethod";
    std::vector<TokenRun> parameters = split_at_commas(tokens.subspan(3, tokens.size() - 4));
    if (!owner.empty() && decorator != "staticmethod" && !parameters.empty()) {
        parameters.erase(parameters.begin());
    }
    std::vector<std::string> spellings;
    for (const TokenRun parameter : parameters) {
        spellings.push_back(spelling_of(parameter));
        if (parameter.front().kind == Token::Kind::word) {
            signature.parameters.push_back({.name = std::string{parameter.front().text},
                                            .has_default = find_outside(parameter, "=") < parameter.size()});
        }
    }
    if (!owner.empty() && signature.name == "__init__") {
        signature.role = Role::constructor;
        signature.name = owner;
        signature.declaration = fmt::format("{}({})", owner, fmt::join(spellings, ", "));
    } else if (!owner.empty() && !signature.is_static && owner != "Solution") {
        signature.role = decorator == "property" ? Role::attribute : Role::method;
    }
    return signature;
}

}  // namespace

Signatures signatures_in_python(std::string_view source) {
    source = without_byte_order_mark(source);
    const std::vector<Token> all = tokens_of(source, Syntax::python);
    Signatures signatures;
    std::string owner;
    std::size_t implied_constructor = 0, member_indent = 0;
    std::string_view decorator;
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
        if (i > 0 && all[i].line == all[i - 1].line) {
            continue;
        }
        const std::size_t indent = all[i].begin - (source.rfind('\n', all[i].begin) + 1);
        if (indent == 0) {
            owner = all[i].text == "class" ? all[i + 1].text : "";
            member_indent = 0;
        } else if (!owner.empty() && member_indent == 0) {
            member_indent = indent;
        }
        if (indent == 0 && !owner.empty()) {
            implied_constructor = signatures.size();
            signatures.push_back(
                {.role = Role::constructor, .owner = owner, .name = owner, .declaration = "class " + owner});
        } else if (all[i].text == "@") {
            decorator = all[i + 1].text;
        } else if (all[i].text == "def" && i + 2 < all.size() && all[i + 2].text == "(") {
            const std::size_t close = closing_of(all, i + 2);
            if (close < all.size() && indent == member_indent) {
                Signature found = python_definition(TokenRun{all}.subspan(i, close + 1 - i), owner, decorator);
                (found.role == Role::constructor ? signatures[implied_constructor] : signatures.emplace_back()) = found;
            }
            decorator = {};
            i = close;
        }
    }
    return signatures;
}

}  // namespace gavel::pipeline
