// A random value, for a property.
#pragma once

#include <rapidcheck.h>

#include <bit>

#include "problems/calls/value.hpp"

namespace gavel::problems::calls {

inline Value any_value(int depth) {
    using enum Value::Kind;
    const Value::Kind kind = depth == 0 ? *rc::gen::element(none, boolean, integer, real, text)
                                        : *rc::gen::element(integer, text, list, tuple, set, map);
    switch (kind) {
        case none:
            return {};
        case boolean:
            return Value::of_boolean(*rc::gen::arbitrary<bool>());
        case integer:
            return Value::of_integer(*rc::gen::arbitrary<std::int64_t>());
        case real:
            return Value::of_real(std::bit_cast<double>(*rc::gen::arbitrary<std::uint64_t>()));
        case text:
            return Value::of_text(*rc::gen::container<std::string>(rc::gen::arbitrary<char>()));
        default:
            break;
    }
    Value made = Value::of_items(kind, {});
    for (int left = *rc::gen::inRange(0, 4); left > 0; --left) {
        const Value item = any_value(depth - 1);
        made.items.push_back(kind == map ? Value::of_items(tuple, {any_value(0), item}) : item);
    }
    return made;
}

}  // namespace gavel::problems::calls
