#include "problems/calls/value.hpp"

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "support/strings.hpp"

namespace gavel::problems::calls {
namespace {

// Control characters, and the blanks and line ends that look like others.
bool is_invisible(char32_t character) {
    return character < U' ' || (character >= U'\x7f' && character <= U'\xa0') || character == U'\u2028' ||
           character == U'\u2029' || character == U'\ufeff';
}

void write_text(std::string_view text, std::string& out) {
    namespace utf = boost::locale::utf;
    const bool has_apostrophe = text.find('\'') != std::string_view::npos;
    const char quote = has_apostrophe && text.find('"') == std::string_view::npos ? '"' : '\'';
    out += quote;
    for (const auto* at = text.begin(); at != text.end();) {
        const auto* const start = at;
        const utf::code_point character = utf::utf_traits<char>::decode(at, text.end());
        if (!utf::is_valid_codepoint(character)) {
            out += fmt::format("\\udc{:02x}", static_cast<unsigned char>(*start));
            at = start + 1;
        } else if (*start == quote || *start == '\\') {
            out += {'\\', *start};
        } else if (const auto named = std::string_view{"\n\r\t"}.find(*start); named != std::string_view::npos) {
            out += {'\\', "nrt"[named]};
        } else if (is_invisible(character)) {
            out += character <= 0xff ? fmt::format("\\x{:02x}", character) : fmt::format("\\u{:04x}", character);
        } else {
            out.append(start, at);
        }
    }
    out += quote;
}

void write_value(const Value& value, std::string& out);

void write_items(const Value& value, std::string_view open, std::string_view close, std::string& out) {
    out += open;
    for (std::string_view separator; const Value& item : value.items) {
        out += std::exchange(separator, ", ");
        if (value.kind == Value::Kind::map) {
            write_value(item.items.at(0), out);
            out += ": ";
            write_value(item.items.at(1), out);
        } else {
            write_value(item, out);
        }
    }
    out += close;
}

void write_value(const Value& value, std::string& out) {
    using enum Value::Kind;
    switch (value.kind) {
        case none:
            out += "None";
            break;
        case boolean:
        case integer:
        case name:
            out += value.scalar;
            break;
        case real:
            out += std::isfinite(value.real()) ? value.scalar : "float('" + value.scalar + "')";
            break;
        case text:
            write_text(value.scalar, out);
            break;
        case object:
            write_items(value, "<" + value.scalar + (value.items.empty() ? "" : " "), ">", out);
            break;
        case list:
            write_items(value, "[", "]", out);
            break;
        case tuple:
            write_items(value, "(", value.items.size() == 1 ? ",)" : ")", out);
            break;
        case set:
            write_items(value, value.items.empty() ? "set(" : "{", value.items.empty() ? ")" : "}", out);
            break;
        case map:
            write_items(value, "{", "}", out);
            break;
    }
}

}  // namespace

Value Value::of_real(double number) {
    std::string spelling = std::isnan(number) ? "nan" : fmt::format("{}", number);
    if (spelling.find_first_not_of("-0123456789") == std::string::npos) {
        spelling += ".0";
    }
    return {Kind::real, std::move(spelling), {}};
}

std::optional<std::int64_t> Value::integer() const {
    return kind == Kind::integer ? parse_number<std::int64_t>(scalar) : std::nullopt;
}

double Value::real() const {
    return std::strtod(scalar.c_str(), nullptr);
}

std::string written(const Value& value) {
    std::string out;
    write_value(value, out);
    return out;
}

}  // namespace gavel::problems::calls
