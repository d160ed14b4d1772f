// What the type of a parameter or a result says about its values.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "problems/calls/interface.hpp"

namespace gavel::problems::calls {

struct Type {
    enum class Kind {
        other,  // A class, or whatever Python takes.
        nothing,
        boolean,
        integer,
        real,
        character,  // A text of one letter.
        text,
        list,
        tuple,
        set,
        map,
        optional,  // Its part, or None.
        pointer,   // In C and C++, to an array or to one value. A `char*` is a text.
    };

    Kind kind = Kind::other;
    std::string name;         // Without its parts, such as "vector", "unsigned long" or "Tank".
    std::vector<Type> parts;  // What it holds. Those of a map are its key and its value.
    int bits = 0;             // Of a number. 0: it has any size.
    bool is_unsigned = false;
};

// For a spelling in an Interface.
[[nodiscard]] Type type_of(std::string_view spelling);

// Whether a parameter of C or C++ is the length of the array before it. A call may leave all such arguments out.
[[nodiscard]] bool is_length(const Signature& signature, std::size_t parameter);

}  // namespace gavel::problems::calls
