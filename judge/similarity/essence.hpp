// What is left of a program without the things that a copier changes most easily.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/tokens.hpp"

namespace gavel::similarity {

struct Word {
    std::string_view text;
    bool chosen = false;  // A name or a string that the author was free to choose.
    int line = 0;
};

// Without comments, layout, types, imports, input boilerplate and code that nothing uses, and with one spelling for
// loops, comparisons and increments. The words refer to `source`.
[[nodiscard]] std::vector<Word> essence_of(std::string_view source, Syntax syntax, std::span<const std::string> called);

}  // namespace gavel::similarity
