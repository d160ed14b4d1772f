#include "judge/explain/text/mutation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <tuple>

#include "judge/explain/text/outline.hpp"
#include "support/text.hpp"

namespace gavel::explain {
namespace {

std::vector<std::string> operator_changes(std::string_view symbol) {
    static const std::map<std::string_view, std::vector<std::string>> changes{
        {"<", {"<="}},  {"<=", {"<"}},  {">", {">="}},  {">=", {">"}}, {"==", {"!=", "<=", ">="}},
        {"!=", {"=="}}, {"&&", {"||"}}, {"||", {"&&"}}, {"+", {"-"}},  {"-", {"+"}}};
    const auto found = changes.find(symbol);
    return found == changes.end() ? std::vector<std::string>{} : found->second;
}

std::vector<std::string> number_changes(std::string_view text, bool is_size) {
    int value = 0;
    const auto [last, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    constexpr int largest = 1'000'000'000;
    if (error != std::errc{} || last != text.data() + text.size() || value > largest) {
        return {};
    }
    std::vector<std::string> changes;
    if (value > (is_size ? 1 : 0)) {
        changes.push_back(std::to_string(value - 1));
    }
    if (!is_size) {  // A larger array is never a mistake.
        changes.push_back(std::to_string(value + 1));
    }
    return changes;
}

// Without comments or line ends, so that it can be repeated on one line.
std::string on_one_line(std::string_view code) {
    std::string line;
    for (const Token& token : tokens_of(code, Syntax::c_like)) {
        line += fmt::format("{} ", token.text);
    }
    return line;
}

}  // namespace

std::vector<Mutation> mutations_of(std::string_view source) {
    const Outline outline{source};
    const std::vector<Token>& tokens = outline.tokens();
    std::vector<Mutation> mutations;
    int line = 1;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const std::size_t previous = i == 0 ? 0 : tokens[i - 1].begin;
        line += static_cast<int>(std::ranges::count(source.substr(previous, token.begin - previous), '\n'));
        const auto add = [&](const std::vector<std::string>& texts, TokenRange span) {
            const auto form = outline.is_compile_time(i) ? Mutation::Form::alone : Mutation::Form::expression;
            for (const std::string& text : texts) {
                mutations.push_back(
                    {token.begin, token.end(), text, form, tokens[span.first].begin, tokens[span.last].end(), line});
            }
        };
        if (outline.in_template_arguments(i)) {
            continue;
        }
        if (const auto action = outline.action_at(i)) {
            const std::size_t end = tokens[action->last].end();
            mutations.push_back({token.begin, end, ";", Mutation::Form::statement, token.begin, end, line});
        }
        if (token.kind == Token::Kind::number) {
            add(number_changes(token.text, outline.in_array_size(i)), {i, i});
        } else if (outline.is(i, {"true", "false"})) {
            add({token.text == "true" ? "false" : "true"}, {i, i});
        } else if (const auto changes = operator_changes(token.text); !changes.empty()) {
            if (const auto expression = outline.expression_around(i)) {
                add(changes, *expression);
            }
        }
    }
    return mutations;
}

std::string mutated(std::string_view source, const Mutation& mutation) {
    return fmt::format("{}{}{}", source.substr(0, mutation.begin), mutation.text, source.substr(mutation.end));
}

std::string all_in_one(std::string_view source, std::span<const Mutation> mutations) {
    // At one place, brackets close first, then statements open, and then expressions from the widest on.
    using Order = std::tuple<std::size_t, int, std::size_t>;
    std::multimap<Order, std::string> insertions;
    for (std::size_t number = 1; const Mutation& mutation : mutations) {
        const std::string chosen = fmt::format("__builtin_expect(gavel_mutant == {}, 0)", number++);
        if (mutation.form == Mutation::Form::statement) {
            insertions.emplace(Order{mutation.span_begin, 1, 0}, fmt::format("if ({}) {{}} else ", chosen));
            continue;
        }
        const std::string changed =
            fmt::format("{} {} {}", source.substr(mutation.span_begin, mutation.begin - mutation.span_begin),
                        mutation.text, source.substr(mutation.end, mutation.span_end - mutation.end));
        insertions.emplace(Order{mutation.span_begin, 2, source.size() - mutation.span_end},
                           fmt::format("({} ? {}: ", chosen, on_one_line(changed)));
        insertions.emplace(Order{mutation.span_end, 0, 0}, ")");
    }

    // It includes no header, whose names could clash with the source's.
    std::string program = fmt::format(
        "extern \"C\" char* getenv(const char*) throw();\n"
        "static int gavel_chosen() {{\n"
        "    int number = 0;\n"
        "    for (const char* digit = getenv(\"{}\"); digit && *digit; ++digit) number = 10 * number + *digit - '0';\n"
        "    return number;\n"
        "}}\n"
        "static const int gavel_mutant = gavel_chosen();\n"
        "#line 1\n",
        mutant_variable);
    std::size_t copied = source.size() - without_byte_order_mark(source).size();
    for (const auto& [order, text] : insertions) {
        program += source.substr(copied, std::get<0>(order) - copied);
        program += text;
        copied = std::get<0>(order);
    }
    return program += source.substr(copied);
}

}  // namespace gavel::explain
