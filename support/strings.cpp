#include "support/strings.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <event2/http.h>
#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>

namespace gavel {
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
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const auto line = take_until(text, "\n");
        lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
    }
    return lines;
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

std::string_view take_until(std::string_view& text, std::string_view separator) {
    const auto head = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), head.size() + separator.size()));
    return head;
}

std::optional<double> number_in(std::string_view text) {
    text = trimmed(text);
    const auto value = parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
    return value && std::isfinite(*value) ? value : std::nullopt;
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

std::string percent_encode(std::string_view text, std::string_view keep) {
    const std::unique_ptr<char, void (*)(void*)> all{evhttp_uriencode(std::string{text}.c_str(), std::ssize(text), 0),
                                                     std::free};
    std::string encoded = all ? all.get() : throw std::bad_alloc{};
    for (const char kept : keep) {
        boost::replace_all(encoded, fmt::format("%{:02X}", kept), std::string{kept});
    }
    return encoded;
}

std::string percent_decode(std::string_view text) {
    // The library reads up to the first zero byte.
    const std::string whole = boost::replace_all_copy(std::string{text}, std::string(1, '\0'), "%00");
    std::size_t size = 0;
    const std::unique_ptr<char, void (*)(void*)> bytes{evhttp_uridecode(whole.c_str(), 0, &size), std::free};
    return bytes ? std::string{bytes.get(), size} : throw std::bad_alloc{};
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

}  // namespace gavel
