// Bytes as text: from a file in any encoding, and on their way to a page, JSON or a terminal.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace gavel {

// With the replacement mark, U+FFFD, for whatever is not valid UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view bytes);

// At most so many bytes from the start, without splitting a character.
[[nodiscard]] std::string_view cut_to(std::string_view bytes, std::size_t most);

// Writes control characters, line ends among them, as \xNN.
[[nodiscard]] std::string one_line(std::string_view text);

// Whether it is valid UTF-8 of at most so many characters, none of them a control character.
[[nodiscard]] bool is_plain_line(std::string_view text, std::size_t most_characters);

[[nodiscard]] bool is_ascii(std::string_view bytes);
[[nodiscard]] bool is_utf8(std::string_view bytes);
// UTF-8 without control characters.
[[nodiscard]] bool is_printable(std::string_view bytes);

// What some editors put at the start of a UTF-8 file.
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
[[nodiscard]] std::string_view without_byte_order_mark(std::string_view bytes);
// Whether a file that opens with these bytes has the mark of UTF-16.
[[nodiscard]] bool starts_as_utf16(std::string_view start);

// Turns a file into UTF-8 without a byte-order mark, piece by piece.
class Decoder {
public:
    // A mark in `start`, the file's first bytes, names the encoding; otherwise `encoding` does, by any name that iconv
    // knows, and empty is UTF-8. Throws Refused for an unknown name.
    Decoder(std::string_view start, const std::string& encoding);

    // Empty when the bytes are not in that encoding.
    [[nodiscard]] std::optional<std::string> decode(std::string_view piece);
    // False when the bytes so far end within a character.
    [[nodiscard]] bool is_complete() const { return held_.empty(); }

private:
    std::shared_ptr<void> converter_;
    std::string held_;
    bool at_start_ = true;
};

// The same for a whole text.
[[nodiscard]] std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding = "");

}  // namespace gavel
