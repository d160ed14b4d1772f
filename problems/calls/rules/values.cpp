#include "problems/calls/rules/values.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "problems/calls/rules/flat_text.hpp"

namespace gavel::problems::calls {
namespace {

// A shape stands for more values than a constant does.
constexpr std::size_t weight_of_an_alternative = 3;

Value choose_value(const Shape& choice, grammar::Dice& dice) {
    const std::size_t pick =
        dice.below(choice.constants.size() + weight_of_an_alternative * choice.alternatives.size());
    if (pick < choice.constants.size()) {
        return choice.constants[pick];
    }
    const RuledShape& alternative = choice.alternatives[(pick - choice.constants.size()) / weight_of_an_alternative];
    // No choice allows an object.
    return generate_value(alternative, dice, {}).value_or(Value{.kind = Value::Kind::object});
}

// The start of the one and the end of the other.
template <typename T>
std::vector<T> spliced(std::vector<T> one, const std::vector<T>& other, grammar::Dice& dice) {
    one.resize(dice.below(one.size() + 1));
    one.insert(one.end(), other.begin() + static_cast<std::ptrdiff_t>(dice.below(other.size() + 1)), other.end());
    return one;
}

void word_choices(const Shape& shape, std::vector<InputRule>& rules) {
    for (const Shape& part : shape.parts) {
        word_choices(part, rules);
    }
    if (shape.kind != Shape::Kind::choice) {
        return;
    }
    std::vector<std::string> constants;
    std::ranges::transform(shape.constants, std::back_inserter(constants),
                           [](const Value& value) { return written(value); });
    const std::string listed = fmt::to_string(fmt::join(constants, ", "));
    rules.push_back({.text = shape.alternatives.empty() ? say("{0} is one of these: {1}", shape.name, listed)
                             : constants.empty()        ? say("{0} is one of several kinds of value:", shape.name)
                                                 : say("{0} is {1}, or another kind of value:", shape.name, listed)});
    for (const RuledShape& alternative : shape.alternatives) {
        for (InputRule& rule : in_words(alternative)) {
            ++rule.depth;
            // The alternatives share one name, so a key could not tell them apart.
            if (rule.low && rule.high) {
                rule.low->key = rule.high->key = "";
            }
            rules.push_back(std::move(rule));
        }
    }
}

}  // namespace

bool allows(const RuledShape& rules, const Value& value, Reach reach) {
    const auto text = flattened(rules.shape, value, [&](const Shape& choice, const Value& chosen) {
        return std::ranges::count(choice.constants, chosen) > 0 ||
               std::ranges::any_of(choice.alternatives,
                                   [&](const RuledShape& alternative) { return allows(alternative, chosen, reach); });
    });
    if (!text || !rules.inference) {
        return text.has_value();
    }
    const Grammar& grammar = rules.inference->grammar;
    return reach == Reach::generated ? grammar.could_generate(*text) : grammar.is_valid_to_the_byte(*text);
}

std::optional<Value> generate_value(const RuledShape& rules, grammar::Dice& dice, const Wish& wish) {
    const std::uint64_t seed = dice.below(std::numeric_limits<std::size_t>::max());
    const auto text = rules.inference ? rules.inference->grammar.generate(seed, wish.size, wish.values) : "";
    if (!text || !rules.understood) {
        return std::nullopt;
    }
    Value value =
        unflattened(rules.shape, *text, dice, [&](const Shape& choice) { return choose_value(choice, dice); });
    return allows(rules, value, Reach::generated) ? std::optional{std::move(value)} : std::nullopt;
}

Value crossed(const Value& one, const Value& other, grammar::Dice& dice) {
    if (one.kind != other.kind || (!one.has_items() && one.kind != Value::Kind::text)) {
        return dice.percent(50) ? one : other;
    }
    if (one.kind == Value::Kind::text) {
        return Value::of_text(
            fmt::to_string(fmt::join(spliced(characters_of(one.scalar), characters_of(other.scalar), dice), "")));
    }
    if (one.items.size() != other.items.size()) {
        return Value::of_items(one.kind, spliced(one.items, other.items, dice));
    }
    Value made = one;
    if (!made.items.empty()) {
        const std::size_t place = dice.below(made.items.size());
        made.items[place] = crossed(one.items[place], other.items[place], dice);
    }
    return made;
}

std::vector<InputRule> in_words(const RuledShape& rules) {
    std::vector<InputRule> all = rules.inference ? rules.inference->rules : std::vector<InputRule>{};
    if (!rules.understood) {
        all.push_back({.text = say("No rules fit these values, so no new ones are made.")});
    }
    word_choices(rules.shape, all);
    return all;
}

}  // namespace gavel::problems::calls
