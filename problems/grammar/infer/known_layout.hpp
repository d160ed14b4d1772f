// The inference of rules alone, for values whose layout need not be sought, such as the arguments of calls.
#pragma once

#include "problems/grammar/infer/layout.hpp"
#include "problems/grammar/inference.hpp"

namespace gavel::problems::grammar {

// A part of a test that follows the layout, with every line ended. Its blanks count.
struct Excerpt {
    std::string text;
    std::size_t test = 0;
    bool sample = false;
};

// Throws Refused where no grammar fits.
[[nodiscard]] Inference infer_rules(std::span<const Excerpt> excerpts, Layout layout, const GivenBounds& bounds);

}  // namespace gavel::problems::grammar
