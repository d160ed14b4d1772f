// The words that C, C++, Python and Java give a program, by what they do.
#pragma once

#include <string_view>

#include "judge/model/tokens.hpp"

namespace gavel::similarity {

// A type or a modifier, which can be swapped for another without thought.
[[nodiscard]] bool is_type_word(std::string_view word);
// A keyword or a common name from a library, which cannot be renamed.
[[nodiscard]] bool is_given_word(std::string_view word);
// No program in that syntax can take it for a name of its own.
[[nodiscard]] bool is_keyword(std::string_view word, Syntax syntax);
// A spelling that is neither a type nor a given word. It lives as long as `word` does.
[[nodiscard]] std::string_view as_own_name(std::string_view word);
// One that as_own_name has changed.
[[nodiscard]] bool is_borrowed_name(std::string_view word);
// What hand-made readers of input are built on.
[[nodiscard]] bool is_raw_input(std::string_view word);
[[nodiscard]] bool names_a_reader(std::string_view function);
// A function that the language or its library calls.
[[nodiscard]] bool is_called_unseen(std::string_view word);

}  // namespace gavel::similarity
