// Where and how a short output differs from its answer, for a person to read. It decides no verdict.
#pragma once

#include <string_view>
#include <vector>

#include "judge/pipeline/check/comparison.hpp"
#include "support/marks.hpp"

namespace gavel::pipeline {

struct Difference {
    enum class Kind {
        spacing,
        line_breaks,
        letter_case,
        spelling,
        punctuation,
        minus,
        decimals,
        leading_zeros,
        words,  // Extra, missing or other ones.
        value   // None of these: the answer itself is wrong.
    };

    Kind kind = Kind::value;
    Span output;
    Span answer;
};

// In order, without those that the rules forgive. Empty too when the texts differ in too much to be lined up.
[[nodiscard]] std::vector<Difference> differences_between(const ComparisonRules& rules, std::string_view output,
                                                          std::string_view answer);

struct Marks {
    std::vector<Span> output;
    std::vector<Span> answer;
};

// Of a word or number that is nearly right, only the characters that differ.
[[nodiscard]] Marks marks_for(const std::vector<Difference>& differences, std::string_view output,
                              std::string_view answer);

}  // namespace gavel::pipeline
