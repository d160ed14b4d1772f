#include "judge/sheets/number_format.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/strings.hpp"

namespace gavel::sheets {
namespace {

// One of a code's parts between semicolons: placeholders, and the text before, between and after them.
struct FormatSection {
    std::string marks;  // 0 and # for digits, the point, and @ for the whole value.
    std::vector<std::string> texts{""};
    bool understood = true;
};

std::vector<FormatSection> sections_of(std::string_view code) {
    constexpr std::string_view general = "General";
    std::vector<FormatSection> sections(1);
    while (!code.empty()) {
        FormatSection& section = sections.back();
        const bool is_general = boost::istarts_with(code, general);
        const char sign = is_general ? '@' : code.front();
        code.remove_prefix(is_general ? general.size() : 1);
        const auto is_among = [&](std::string_view signs) { return signs.find(sign) != std::string_view::npos; };
        if (sign == ';') {
            sections.emplace_back();
        } else if (is_among("0#.@")) {
            section.marks += sign;
            section.texts.emplace_back();
        } else if (sign == '"') {
            section.texts.back() += take_until(code, "\"");
        } else if (is_among("\\_*") && !code.empty()) {
            // The next character is shown as it is, or only gives the width of a gap.
            section.texts.back() += code.substr(0, sign == '\\' ? 1 : 0);
            code.remove_prefix(1);
        } else if (is_among(" -+():$") || static_cast<signed char>(sign) < 0) {
            section.texts.back() += sign;
        } else {
            section.understood = false;
        }
    }
    return sections;
}

// Digits fill the marks from the point outwards, and the first mark takes all that are left over.
std::optional<std::string> with_digits(double number, const FormatSection& section) {
    const std::string& marks = section.marks;
    const std::size_t point = std::min(marks.find('.'), marks.size());
    if (point == 0 || marks.find('@') != std::string::npos ||
        marks.find_first_not_of('0', point + 1) != std::string::npos) {
        return std::nullopt;
    }
    const std::size_t decimals = marks.size() - std::min(point + 1, marks.size());
    const double scale = std::pow(10.0, static_cast<double>(decimals));
    std::string digits = fmt::format("{:.0f}", std::round(number * scale));
    digits = digits == "0" ? "" : digits;
    std::string text = section.texts.back();
    for (std::size_t i = marks.size(); i-- > 0;) {
        const std::size_t taken = i == point ? 0 : i == 0 ? digits.size() : std::min<std::size_t>(digits.size(), 1);
        const std::string shown = taken > 0         ? digits.substr(digits.size() - taken)
                                  : marks[i] == '#' ? ""
                                                    : marks.substr(i, 1);
        digits.resize(digits.size() - taken);
        text.insert(0, section.texts[i] + shown);
    }
    return text;
}

}  // namespace

std::optional<std::string> formatted_number(double number, std::string_view code) {
    constexpr double least_rounded = 1e15;
    if (number >= least_rounded) {
        return fmt::format("{:.5E}", number);
    }
    const auto sections = sections_of(code);
    const FormatSection& section = sections.front();
    // The second section is for negative numbers, and the third for zero.
    if (!section.understood || (number < 0 && section.marks != "@") ||
        (number <= 0 && sections.size() > (number < 0 ? 1U : 2U))) {
        return std::nullopt;
    }
    if (section.marks == "@") {
        return fmt::format("{}{:.15g}{}", section.texts.front(), number, section.texts.back());
    }
    return with_digits(number, section);
}

std::string formatted_text(const std::string& text, std::string_view code) {
    const FormatSection section = sections_of(code).back();
    const bool applies = section.marks == "@" && code.find('@') != std::string_view::npos && !text.empty();
    return applies ? section.texts.front() + text + section.texts.back() : text;
}

}  // namespace gavel::sheets
