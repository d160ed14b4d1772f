#include "judge/explain/record/loops.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace gavel::explain {
namespace {

// Fewer rounds say too little about the rest.
constexpr int least_rounds = 10;

bool starts_a_loop(const Token& token) {
    return token.text == "while" || token.text == "for" || token.text == "do";
}

bool is_a_name(const Token& token) {
    static const std::set<std::string_view> keywords{"and", "or", "not", "true", "True", "false", "False"};
    return token.kind == Token::Kind::word && !keywords.contains(token.text);
}

// Of the loop whose keyword comes first.
std::vector<Token> condition_in(std::span<const Token> header, Syntax syntax) {
    const bool is_for = header.front().text == "for";
    if (header.front().text == "do" || (is_for && syntax == Syntax::python)) {
        return {};
    }
    std::vector<Token> condition;
    const int inside = syntax == Syntax::python ? 0 : 1;
    int depth = 0;
    int semicolons = 0;
    for (const Token& token : header.subspan(1)) {
        depth -= token.text == ")" || token.text == "]" ? 1 : 0;
        if (depth == 0 && token.text == (syntax == Syntax::python ? ":" : ")")) {
            break;
        }
        semicolons += token.text == ";" ? 1 : 0;
        if (depth >= inside && token.text != ";" && semicolons == (is_for ? 1 : 0)) {
            condition.push_back(token);
        }
        depth += token.text == "(" || token.text == "[" ? 1 : 0;
    }
    return condition;
}

// Empty if one of them is not a number or the like that is shown whole.
std::string values_at(const Recording::Step& step, const std::vector<std::string_view>& names) {
    std::string values;
    for (const std::string_view name : names) {
        const Recording::Variable* variable = step.variable(name);
        if (variable == nullptr || variable->is_list || variable->values.front().find("…") != std::string::npos) {
            return "";
        }
        values.append(values.empty() ? "" : ", ").append(name).append(" = ").append(variable->values.front());
    }
    return values;
}

}  // namespace

Loop::Loop(std::string_view source, Syntax syntax, const SourceLine& top)
    : source_{source}, tokens_{tokens_of(source, syntax)}, start_{top} {
    // `while (true)` has no code of its own, so it may stand just above.
    const auto above = std::find_if(tokens_.rbegin(), tokens_.rend(),
                                    [&](const Token& token) { return token.line < top.line && token.text != "{"; });
    for (const int line : {top.line, above == tokens_.rend() ? 0 : above->line}) {
        const auto keyword = std::ranges::find_if(
            tokens_, [&](const Token& token) { return token.line == line && starts_a_loop(token); });
        if (keyword != tokens_.end()) {
            is_found_ = true;
            start_.line = line;
            condition_ = condition_in({keyword, tokens_.end()}, syntax);
            return;
        }
    }
}

std::string_view Loop::condition() const {
    const std::size_t begin = condition_.empty() ? 0 : condition_.front().begin;
    return source_.substr(begin, condition_.empty() ? 0 : condition_.back().end() - begin);
}

std::optional<std::string> Loop::unchanging_values(const Recording& recording) const {
    std::vector<std::string_view> names;
    for (std::set<std::string_view> seen; const Token& token : condition_) {
        if (is_a_name(token) && seen.insert(token.text).second) {
            names.push_back(token.text);
        }
    }
    const std::vector<Recording::Step>& steps = recording.steps;
    const std::string last = steps.empty() ? "" : values_at(steps.back(), names);
    if (last.empty()) {
        return std::nullopt;
    }
    // In a recursion, each call has a loop of its own.
    const auto is_like_the_last = [&](const Recording::Step& step) {
        return values_at(step, names) == last && step.calls.back().depth == steps.back().calls.back().depth;
    };
    int rounds = 0;
    // After the first gap, only steps that print were kept.
    const auto gap = std::ranges::find(steps, true, &Recording::Step::after_gap);
    for (const Recording::Step& step : std::span{steps.begin() + (gap - steps.begin()) / 2, gap}) {
        if (step.at == start_ && !is_like_the_last(step)) {
            return std::nullopt;
        }
        rounds += step.at == start_ ? 1 : 0;
    }
    return rounds < least_rounds ? std::nullopt : std::optional{last};
}

bool Loop::depends_on(const SourceLine& read) const {
    std::set<std::string_view> names_there;
    for (const Token& token : tokens_) {
        if (token.line == read.line && read.file == start_.file && is_a_name(token)) {
            names_there.insert(token.text);
        }
    }
    const auto is_on_the_line = [&](const Token& token) { return names_there.contains(token.text); };
    const auto is_a_call = [](const Token& name, const Token& next) { return is_a_name(name) && next.text == "("; };
    return is_found_ &&
           (std::ranges::none_of(condition_, is_a_name) || std::ranges::any_of(condition_, is_on_the_line) ||
            std::ranges::adjacent_find(condition_, is_a_call) != condition_.end());
}

}  // namespace gavel::explain
