// What can be done with the rules of a value: to check it, to make one, and to list them.
#pragma once

#include "problems/calls/rules/shape.hpp"
#include "problems/grammar/generate/dice.hpp"

namespace gavel::problems::calls {

// What is generated keeps clear of the values that only a hidden test has, so it reaches less far than the tests do.
enum class Reach { generated, tested };

[[nodiscard]] bool allows(const RuledShape& rules, const Value& value, Reach reach);

struct Wish {
    Grammar::Size size = Grammar::Size::small;
    Grammar::Values values = Grammar::Values::any;
};

// Empty if these throws found none.
[[nodiscard]] std::optional<Value> generate_value(const RuledShape& rules, grammar::Dice& dice, const Wish& wish);

// Parts of the one and of the other. It may break the rules that both keep.
[[nodiscard]] Value crossed(const Value& one, const Value& other, grammar::Dice& dice);

[[nodiscard]] std::vector<InputRule> in_words(const RuledShape& rules);

}  // namespace gavel::problems::calls
