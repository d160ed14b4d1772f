#include "problems/strings.hpp"

#include <boost/crc.hpp>
#include <boost/locale/utf.hpp>
#include <sodium.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "problems/limits.hpp"

namespace gavel::problems {
namespace {

constexpr std::string_view blanks = " \t\r\n\f\v";

// Takes one character off `text`, or a whole run of digits without its leading zeros.
std::string_view take_piece(std::string_view& text) {
    std::string_view piece = text.substr(0, std::max<std::size_t>(text.find_first_not_of("0123456789"), 1));
    text.remove_prefix(piece.size());
    piece.remove_prefix(std::min(piece.find_first_not_of('0'), piece.size() - 1));
    return piece;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return lower;
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
        words.emplace_back(text.substr(0, text.find_first_of(blanks)));
    }
    return words;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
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

void check_words(const std::vector<std::string>& words, std::string_view where) {
    std::string all;
    for (const std::string& word : words) {
        all += word;
    }
    if (words.size() > limits::list_length || all.size() > limits::value_length || !is_printable(all)) {
        throw bad_input("{} must be at most {} words of plain text, in {} bytes", where, limits::list_length,
                        limits::value_length);
    }
}

std::optional<double> number_in(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc{} || end != text.end() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::string language_of(std::string_view utf8) {
    // The first bytes of U+4000 to U+9FFF.
    return utf8.find_first_of("\xe4\xe5\xe6\xe7\xe8\xe9") == std::string_view::npos ? "en" : "zh-CN";
}

std::string extension_of(std::string_view name) {
    return lower_case(std::filesystem::path{name}.extension().native());
}

std::string without_extension(std::string_view name) {
    return std::string{name.substr(0, name.size() - extension_of(name).size())};
}

bool naturally_before(std::string_view a, std::string_view b) {
    std::string_view rest_a = a;
    std::string_view rest_b = b;
    while (!rest_a.empty() && !rest_b.empty()) {
        const auto x = take_piece(rest_a);
        const auto y = take_piece(rest_b);
        if (x != y) {
            const auto is_number = [](std::string_view piece) { return piece[0] >= '0' && piece[0] <= '9'; };
            return is_number(x) && is_number(y) && x.size() != y.size() ? x.size() < y.size() : x < y;
        }
    }
    return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

std::string padded(std::size_t number, std::size_t largest) {
    return fmt::format("{:0{}}", number, std::to_string(largest).size());
}

std::string id_from(std::string_view name) {
    constexpr std::size_t checksum_length = 9;
    std::string id;
    bool lossy = false;
    for (const char c : lower_case(name)) {
        const auto byte = static_cast<unsigned char>(c);
        lossy = lossy || byte > 0x7f;
        if (std::isalnum(byte) != 0 || (c == '_' && !id.empty())) {
            id += c;
        } else if (!id.empty() && id.back() != '-') {
            id += '-';
        }
    }
    lossy = lossy || id.empty() || id.size() > limits::id_length;
    if (lossy) {
        id.resize(std::min(id.size(), limits::id_length - checksum_length));
    }
    if (id.ends_with('-')) {
        id.pop_back();
    }
    if (!lossy) {
        return id;
    }
    boost::crc_32_type checksum;
    checksum.process_bytes(name.data(), name.size());
    return fmt::format("{}-{:08x}", id.empty() ? "p" : id, checksum.checksum());
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    std::size_t length = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(),
                          " \t\r\n=", &length, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
        return std::nullopt;
    }
    bytes.resize(length);
    return bytes;
}

}  // namespace gavel::problems
