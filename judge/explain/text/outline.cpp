#include "judge/explain/text/outline.hpp"

#include <algorithm>

namespace gavel::explain {

Outline::Outline(std::string_view source) : tokens_{tokens_of(source, Syntax::c_like)}, places_(tokens_.size()) {
    match_brackets();
    for (std::size_t i = 1; i < tokens_.size(); ++i) {
        if (is(i, {"<"}) && tokens_[i - 1].kind == Token::Kind::word && !places_[i].in_template) {
            match_template(i);
        }
    }
    find_statements();
}

bool Outline::is(std::size_t index, std::initializer_list<std::string_view> texts) const {
    return index < tokens_.size() && std::ranges::find(texts, tokens_[index].text) != texts.end();
}

void Outline::match_brackets() {
    std::size_t open = nowhere;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        if (is(i, {")", "]", "}"}) && open != nowhere) {
            places_[i].partner = open;
            places_[open].partner = i;
            open = places_[open].parent;
        }
        places_[i].parent = open;
        if (is(i, {"(", "[", "{"})) {
            open = i;
        }
    }
}

// Angle brackets that hold nothing but names, numbers and the symbols of types are no comparisons.
void Outline::match_template(std::size_t open) {
    std::ptrdiff_t depth = 0;
    for (std::size_t i = open; i < tokens_.size(); ++i) {
        if (tokens_[i].kind == Token::Kind::symbol && !is(i, {"<", ">", ">>", "::", ",", "*", "&"})) {
            return;
        }
        depth += is(i, {"<"}) ? 1 : is(i, {">", ">>"}) ? -std::ssize(tokens_[i].text) : 0;
        if (depth == 0) {
            places_[open].partner = i;
            places_[i].partner = open;
            for (std::size_t inner = open; inner <= i; ++inner) {
                places_[inner].in_template = true;
            }
            return;
        }
    }
}

void Outline::find_statements() {
    for (std::size_t i = 1; i < tokens_.size(); ++i) {
        Place& place = places_[i];
        const Place& before = places_[i - 1];
        const auto holds_statements = [&](std::size_t brace) {
            return brace == nowhere || places_[brace].opens_block || places_[brace].opens_scope;
        };
        const bool closes = place.partner < i && !place.in_template;
        const bool after_header =
            is(i - 1, {")"}) && before.partner != nowhere && is(before.partner - 1, {"if", "for", "while", "switch"});
        const bool after_label = is(i - 1, {":"}) && is(before.statement, {"case", "default", "public", "private"});
        const bool starts =
            holds_statements(place.parent) && (is(i - 1, {";", "{", "else", "do"}) || after_header || after_label ||
                                               (is(i - 1, {"}"}) && holds_statements(before.partner)));
        place.statement = closes ? places_[place.partner].statement : starts ? i : before.statement;
        if (is(i, {"{"})) {
            place.opens_scope = !is(i - 1, {")", "="}) &&
                                is(place.statement, {"namespace", "struct", "class", "union", "typedef", "extern"});
            place.opens_block = starts || is(i - 1, {")", "const", "mutable", "noexcept", "try"}) ||
                                is(i - 2, {"->"}) || (is(i - 1, {"]"}) && is(before.partner - 1, {"=", "(", ","}));
        }
    }
}

bool Outline::is_declaration(std::size_t start) const {
    if (tokens_[start].kind != Token::Kind::word || is(start, {"return", "delete", "throw", "goto", "else", "do"})) {
        return false;
    }
    std::size_t next = start + 1;
    while (is(next, {"::"})) {
        next += 2;
    }
    return next < tokens_.size() &&
           (tokens_[next].kind == Token::Kind::word || places_[next].in_template || is(next, {"*", "&", "&&"}));
}

bool Outline::in_array_size(std::size_t index) const {
    const std::size_t bracket = places_[index].parent;
    const std::size_t start = places_[index].statement;
    if (!is(bracket, {"["}) || !is_declaration(start) || places_[bracket].parent != places_[start].parent) {
        return false;
    }
    for (std::size_t i = bracket; i > start && !is(i, {","}); i = std::min(i, places_[i].partner) - 1) {
        if (is(i, {"="})) {
            return false;
        }
    }
    return true;
}

bool Outline::is_compile_time(std::size_t index) const {
    const std::size_t start = places_[index].statement;
    const std::size_t first = is(start, {"static", "inline"}) ? start + 1 : start;
    const std::size_t around = places_[start].parent;
    const bool global_constant =
        is(first, {"const"}) && !is(places_[index].parent, {"{"}) && (around == nowhere || places_[around].opens_scope);
    return in_array_size(index) || global_constant || is(first, {"constexpr", "case", "enum", "static_assert"});
}

bool Outline::ends_expression(std::size_t index) const {
    return is(index, {",", ";", "?", ":", "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "return"});
}

std::optional<TokenRange> Outline::expression_around(std::size_t index) const {
    const std::size_t parent = places_[index].parent;
    const std::size_t start = places_[index].statement;
    TokenRange range{index, index};
    while (range.first > start && range.first - 1 != parent && !ends_expression(range.first - 1)) {
        range.first = std::min(range.first - 1, places_[range.first - 1].partner);
    }
    const std::size_t end = parent == nowhere ? tokens_.size() : std::min(places_[parent].partner, tokens_.size());
    while (range.last + 1 < end && !ends_expression(range.last + 1)) {
        const std::size_t partner = places_[++range.last].partner;
        range.last = partner == nowhere ? range.last : std::max(range.last, partner);
    }
    const bool declares = range.first == start ? is_declaration(start) : is(range.first, {"auto", "const"});
    if (range.first == index || range.last == index || declares || is(index - 1, {"operator"})) {
        return std::nullopt;
    }
    return range;
}

std::optional<TokenRange> Outline::action_at(std::size_t index) const {
    const std::size_t block = places_[index].parent;
    const bool may_start = tokens_[index].kind == Token::Kind::word || is(index, {"++", "--", "*"});
    if (places_[index].statement != index || block == nowhere || !places_[block].opens_block || !may_start ||
        is_declaration(index) || is(index + 1, {":"}) ||
        is(index, {"if", "else", "for", "while", "do", "switch", "case", "default", "try", "catch", "auto"}) ||
        (is(index, {"return"}) && !is(index + 1, {";"}))) {
        return std::nullopt;
    }
    for (std::size_t i = index; i < std::min(places_[block].partner, tokens_.size()); ++i) {
        if (is(i, {";"}) && places_[i].parent == block) {
            return TokenRange{index, i};
        }
    }
    return std::nullopt;
}

}  // namespace gavel::explain
