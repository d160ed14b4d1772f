// The small pieces of text that packages are made of: names, numbers and words.
#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "problems/package.hpp"

namespace gavel::problems {

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::vector<std::string> words_of(std::string_view text);
[[nodiscard]] std::string replaced(std::string_view text, std::string_view from, std::string_view to);
[[nodiscard]] bool is_utf8(std::string_view bytes);
// UTF-8 without control characters.
[[nodiscard]] bool is_printable(std::string_view bytes);

// Throws Refused, naming `where`, for words that are too many, too long or not printable.
void check_words(const std::vector<std::string>& words, std::string_view where);

// Empty unless the whole text is one finite number.
[[nodiscard]] std::optional<double> number_in(std::string_view text);

// "zh-CN" for a text with Chinese characters, else "en".
[[nodiscard]] std::string language_of(std::string_view utf8);

// With its dot, in lower case.
[[nodiscard]] std::string extension_of(std::string_view name);
[[nodiscard]] std::string without_extension(std::string_view name);

// Compares runs of digits by value, so that "2" comes before "10".
[[nodiscard]] bool naturally_before(std::string_view a, std::string_view b);

// `number` with as many digits as `largest`, so that such names sort by value.
[[nodiscard]] std::string padded(std::size_t number, std::size_t largest);

// A problem id. Names that differ only outside ASCII still get different ids.
[[nodiscard]] std::string id_from(std::string_view name);

// Empty for text that is not Base64. Blanks and padding are passed over.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace gavel::problems
