// A value as the input of an ordinary problem: a line for each number and text, and a count before each list.
#pragma once

#include <functional>

#include "problems/calls/rules/shape.hpp"
#include "problems/grammar/generate/dice.hpp"
#include "problems/grammar/infer/known_layout.hpp"

namespace gavel::problems::calls {

[[nodiscard]] grammar::Layout layout_of(const Shape& shape);

// Empty if the value has another shape. `fits` decides for each choice in it.
[[nodiscard]] std::optional<std::string> flattened(const Shape& shape, const Value& value,
                                                   const std::function<bool(const Shape&, const Value&)>& fits);

// From text that follows the layout. `choose` fills in each choice, and the dice pick among lists, tuples and sets.
[[nodiscard]] Value unflattened(const Shape& shape, std::string_view text, grammar::Dice& dice,
                                const std::function<Value(const Shape&)>& choose);

// In items, or the characters of a text.
[[nodiscard]] std::size_t length_of(const Value& value);

}  // namespace gavel::problems::calls
