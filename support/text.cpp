#include "support/text.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

#include <cctype>

namespace gavel {

std::string valid_utf8(std::string_view bytes) {
    return boost::locale::conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size());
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

}  // namespace gavel
