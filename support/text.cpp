#include "support/text.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>
#include <iconv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdint>

#include "support/command_hint.hpp"
#include "support/refusal.hpp"

namespace gavel {

std::string valid_utf8(std::string_view bytes) {
    std::string text;
    return icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
}

std::string_view cut_to(std::string_view bytes, std::size_t most) {
    while (most > 0 && most < bytes.size() && U8_IS_TRAIL(bytes[most])) {
        --most;
    }
    return bytes.substr(0, most);
}

std::string one_line(std::string_view text) {
    std::string line;
    for (const char c : text) {
        if (std::iscntrl(static_cast<unsigned char>(c)) != 0) {
            line += fmt::format("\\x{:02x}", static_cast<int>(c));
        } else {
            line += c;
        }
    }
    return line;
}

bool is_plain_line(std::string_view text, std::size_t most_characters) {
    return one_line(valid_utf8(text)) == text &&
           boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size()).size() <= most_characters;
}

bool is_ascii(std::string_view bytes) {
    unsigned char all = 0;  // With no early exit, the loop is vectorised.
    for (const char c : bytes) {
        all |= static_cast<unsigned char>(c);
    }
    return all < 0x80;
}

bool is_utf8(std::string_view bytes) {
    namespace utf = boost::locale::utf;
    for (const auto* at = bytes.begin(); at != bytes.end();) {
        if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, bytes.end()))) {
            return false;
        }
    }
    return true;
}

bool is_printable(std::string_view bytes) {
    return is_utf8(bytes) && std::ranges::none_of(bytes, [](unsigned char c) { return std::iscntrl(c) != 0; });
}

std::string_view without_byte_order_mark(std::string_view bytes) {
    return bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

bool starts_as_utf16(std::string_view start) {
    return start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
}

Decoder::Decoder(std::string_view start, const std::string& encoding) {
    const std::string name = starts_as_utf16(start)                                   ? "UTF-16"
                             : encoding.empty() || start.starts_with(byte_order_mark) ? "UTF-8"
                                                                                      : encoding;
    // After a slash, iconv takes options that drop characters.
    iconv_t converter = name.find('/') == std::string::npos ? ::iconv_open("UTF-8", name.c_str()) : nullptr;
    if (converter == nullptr || reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw bad_input("\"{0}\" is not an encoding{1}. Give a name such as GBK, GB18030, Big5 or UTF-16.", name,
                        command_hint("--encoding"));
    }
    converter_.reset(converter, ::iconv_close);
}

std::optional<std::string> Decoder::decode(std::string_view piece) {
    constexpr std::size_t most_growth = 4;
    held_ += piece;
    std::string text(held_.size() * most_growth, '\0');
    char* from = held_.data();
    char* to = text.data();
    std::size_t unread = held_.size();
    std::size_t room = text.size();
    // EINVAL is a character that the next piece completes.
    if (::iconv(converter_.get(), &from, &unread, &to, &room) == static_cast<std::size_t>(-1) && errno != EINVAL) {
        return std::nullopt;
    }
    held_.erase(0, held_.size() - unread);
    text.resize(text.size() - room);
    if (!text.empty() && std::exchange(at_start_, false)) {
        text = std::string{without_byte_order_mark(text)};
    }
    return text;
}

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
    Decoder decoder{bytes, encoding};
    const auto text = decoder.decode(bytes);
    return text && decoder.is_complete() && is_utf8(*text) ? text : std::nullopt;
}

}  // namespace gavel
