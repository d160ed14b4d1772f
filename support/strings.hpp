// Small pieces of text: words, numbers and file names. Letter case and blanks are those of ASCII.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::vector<std::string> words_of(std::string_view text);
// Without their ends, be they LF or CRLF.
[[nodiscard]] std::vector<std::string_view> lines_of(std::string_view text);
[[nodiscard]] std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// Removes and returns what precedes the first separator, or all of `text` when there is none.
std::string_view take_until(std::string_view& text, std::string_view separator);

// Empty unless all of the text is a number of that type.
template <typename Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

// A finite number as a person writes it: blanks around it and a plus sign do no harm.
[[nodiscard]] std::optional<double> number_in(std::string_view text);

// With its dot, in lower case.
[[nodiscard]] std::string extension_of(std::string_view name);
[[nodiscard]] std::string without_extension(std::string_view name);

// Compares runs of digits by value, so that "2" comes before "10".
[[nodiscard]] bool naturally_before(std::string_view a, std::string_view b);

// Escapes all but letters, digits, -._~ and the characters of `keep`.
[[nodiscard]] std::string percent_encode(std::string_view text, std::string_view keep = "");
// Like a browser, leaves a malformed escape as it is.
[[nodiscard]] std::string percent_decode(std::string_view text);

// Empty for text that is not Base64. Blanks and padding are passed over.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace gavel
