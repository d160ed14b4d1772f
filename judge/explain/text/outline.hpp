// As much of a C++ source's structure as brackets and keywords tell. It guesses; the compiler has the last word.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "judge/model/tokens.hpp"

namespace gavel::explain {

// Tokens by index, both ends included.
struct TokenRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

class Outline {
public:
    explicit Outline(std::string_view source);

    [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
    // False beyond either end.
    [[nodiscard]] bool is(std::size_t index, std::initializer_list<std::string_view> texts) const;

    [[nodiscard]] bool in_template_arguments(std::size_t index) const { return places_[index].in_template; }
    // Whether the compiler probably needs the value, as of an array's size, a case label or a constant.
    [[nodiscard]] bool is_compile_time(std::size_t index) const;
    [[nodiscard]] bool in_array_size(std::size_t index) const;
    // The whole condition, argument, subscript or right-hand side around a binary operator.
    [[nodiscard]] std::optional<TokenRange> expression_around(std::size_t index) const;
    // The statement that starts here, with its semicolon, if leaving it out declares nothing less.
    [[nodiscard]] std::optional<TokenRange> action_at(std::size_t index) const;

private:
    static constexpr std::size_t nowhere = ~std::size_t{0};

    struct Place {
        std::size_t partner = nowhere;  // Of a bracket.
        std::size_t parent = nowhere;   // The opening bracket around it.
        std::size_t statement = 0;      // Where its statement or declaration starts.
        bool in_template = false;
        bool opens_block = false;
        bool opens_scope = false;  // Of a namespace or a class.
    };

    void match_brackets();
    void match_template(std::size_t open);
    void find_statements();
    [[nodiscard]] bool is_declaration(std::size_t start) const;
    [[nodiscard]] bool ends_expression(std::size_t index) const;

    std::vector<Token> tokens_;
    std::vector<Place> places_;
};

}  // namespace gavel::explain
