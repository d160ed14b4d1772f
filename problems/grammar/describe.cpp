#include <algorithm>
#include <map>

#include "problems/grammar/grammar.hpp"
#include "problems/grammar/language/reader.hpp"
#include "support/text.hpp"

namespace gavel::problems {
namespace grammar {
namespace {

constexpr std::size_t longest_quoted = 24, most_phrases = 10;

Message describe_strings(const Message& name, const std::vector<std::string_view>& texts) {
    const auto [shortest, longest] = std::ranges::minmax(texts, {}, &std::string_view::size);
    const bool one_letter = std::ranges::all_of(texts, [first = longest[0]](std::string_view text) {
        return text.find_first_not_of(first) == std::string_view::npos;
    });
    const Message length = texts.size() == 1 ? say("{0} has {1} characters", name, longest.size())
                           : shortest.size() == longest.size()
                               ? say("every {0} has length {1}", name, longest.size())
                               : say("every {0} has at most {1} characters", name, longest.size());
    return one_letter ? say("{0}, all of them {1}", length, one_line(valid_utf8(longest.substr(0, 1)))) : length;
}

Message describe_numbers(const Message& name, const std::vector<std::string_view>& texts, bool integers) {
    std::vector<Value> values;
    std::ranges::transform(texts, std::back_inserter(values), integers ? Value::of_integer : Value::of_real);
    const auto [least, most] = std::ranges::minmax_element(values);
    const std::string_view low = texts[least - values.begin()], high = texts[most - values.begin()];
    return std::ranges::is_sorted(values)                   ? say("{0} rises from {1} to {2}", name, low, high)
           : std::ranges::is_sorted(values, std::greater{}) ? say("{0} falls from {1} to {2}", name, high, low)
                                                            : say("every {0} is between {1} and {2}", name, low, high);
}

Message describe_values(const Program& program, const Command& command, const std::vector<std::string_view>& texts) {
    const Message name = command.target ? as_message(program.variables[command.target->variable].name) : say("value");
    const bool brief = std::ranges::all_of(texts, [](std::string_view text) { return text.size() <= longest_quoted; });
    if (brief && std::ranges::count(texts, texts[0]) == std::ssize(texts)) {
        const std::string text = one_line(valid_utf8(texts[0]));
        return texts.size() == 1 ? say("{0} = {1}", name, text) : say("every {0} is {1}", name, text);
    }
    return brief && command.kind != Command::Kind::regex
               ? describe_numbers(name, texts, command.kind == Command::Kind::integer)
               : describe_strings(name, texts);
}

}  // namespace
}  // namespace grammar

std::optional<Message> Grammar::describe(std::string_view input) const {
    using namespace grammar;
    const std::string text = tidied(input);
    Trace trace;
    if (read_input(*program_, text, Strictness::lenient, &trace).fault) {
        return std::nullopt;
    }
    std::map<std::size_t, std::pair<const Command*, std::vector<std::string_view>>> columns;
    for (const Trace::Token& token : trace.tokens) {
        if (token.span.of(text).find_first_not_of(" \t\n") != std::string::npos) {
            auto& [command, texts] = columns[token.command->id];
            command = token.command;
            texts.push_back(token.span.of(text));
        }
    }
    if (columns.empty()) {
        return std::nullopt;
    }
    std::vector<Message> phrases;
    if (!trace.loops.empty() && trace.loops[0].counter == no_token) {
        phrases.push_back(say("{0} entries", trace.loops[0].rounds.size()));
    }
    for (auto column = columns.begin(); column != columns.end() && phrases.size() < most_phrases; ++column) {
        phrases.push_back(describe_values(*program_, *column->second.first, column->second.second));
    }
    Message whole = phrases[0];
    for (std::size_t i = 1; i < phrases.size(); ++i) {
        whole = say("{0}, {1}", whole, phrases[i]);
    }
    return whole;
}

}  // namespace gavel::problems
