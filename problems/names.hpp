// The names that packages give to problems, tests and languages.
#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::problems {

// Throws Refused, naming `where`, for words that are too many, too long or not printable.
void check_words(const std::vector<std::string>& words, std::string_view where);

// "zh-CN" for a text with Chinese characters, else "en".
[[nodiscard]] std::string language_of(std::string_view utf8);

// "en" for "english". Empty for a language that is not known.
[[nodiscard]] std::optional<std::string> language_code(const std::string& name);

// The ICPC code of a source file's language, by its extension.
[[nodiscard]] std::optional<std::string> language_of_source(std::string_view file_name);
// The ICPC code for a name as people type it, such as "C++" or "Python". Any other name stays, in lower case.
[[nodiscard]] std::string programming_language_named(std::string_view name);

// `number` with as many digits as `largest`, so that such names sort by value.
[[nodiscard]] std::string padded(std::size_t number, std::size_t largest);

// A problem id. Names that differ only outside ASCII still get different ids.
[[nodiscard]] std::string id_from(std::string_view name);

// Whether a folder's name says nothing about the problem in it, such as "New folder (2)" or "data".
[[nodiscard]] bool is_generic_name(std::string_view name);

// The first few, and how many more there are.
[[nodiscard]] Message some_of(const std::vector<std::string>& names);

}  // namespace gavel::problems
