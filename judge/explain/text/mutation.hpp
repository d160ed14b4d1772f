// Small mistakes, made on purpose in a C++ source.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::explain {

struct Mutation {
    // How it can share one binary with others. One that is needed at compile time cannot.
    enum class Form { expression, statement, alone };

    std::size_t begin = 0;  // These bytes of the source become the text.
    std::size_t end = 0;
    std::string text;
    Form form = Form::alone;
    std::size_t span_begin = 0;  // The expression or statement that holds them.
    std::size_t span_end = 0;
    int line = 0;
};

// Changed comparisons, conditions and signs, constants and array sizes that are off by one, and dropped statements.
[[nodiscard]] std::vector<Mutation> mutations_of(std::string_view source);

[[nodiscard]] std::string mutated(std::string_view source, const Mutation& mutation);

// One program that behaves as any of the mutants. This environment variable picks one by its position from 1, or
// the original by 0. Lines keep their numbers.
inline constexpr std::string_view mutant_variable = "GAVEL_MUTANT";
[[nodiscard]] std::string all_in_one(std::string_view source, std::span<const Mutation> mutations);

}  // namespace gavel::explain
