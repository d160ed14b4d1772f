#include "problems/markdown/math.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "support/html.hpp"
#include "support/strings.hpp"

namespace gavel::problems {
namespace {

constexpr std::string_view formula_word = "GavelFormula";

struct Delimiters {
    std::string_view open;
    std::string_view close;
    bool display = false;
};

constexpr std::array<Delimiters, 6> delimiters{
    {{"$$$$$$", "$$$$$$", true}, {"$$$", "$$$"}, {"$$", "$$", true}, {"$", "$"}, {"\\(", "\\)"}, {"\\[", "\\]", true}}};

bool begins_with_digit(std::string_view text) {
    return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

bool begins_with_blank_line(std::string_view text) {
    const auto next = text.find_first_not_of(" \t\r");
    return next == std::string_view::npos || text[next] == '\n';
}

// What precedes the closing mark. A formula stays within its paragraph, and never crosses the edge of code or of a tag.
std::optional<std::string_view> up_to_close(std::string_view text, const Delimiters& marks) {
    for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
        const auto rest = text.substr(i);
        if (rest.starts_with(marks.close)) {
            return i > 0 ? std::optional{text.substr(0, i)} : std::nullopt;
        }
        if (rest.starts_with(marks.open) || rest.starts_with('`') || rest.starts_with("</") ||
            (rest.starts_with('\n') && begins_with_blank_line(rest.substr(1)))) {
            break;
        }
    }
    return std::nullopt;
}

// As in "$5 and $6", "$5, or $x$" and "5$ or 6$".
bool is_between_prices(std::string_view between, std::string_view after) {
    if (begins_with_digit(between) && begins_with_digit(after)) {
        return true;
    }
    const auto words = trimmed(between);
    const bool lopsided = between.starts_with(' ') != between.ends_with(' ');
    return words.empty() || (lopsided && between.find_first_of("\\^_{=<") == std::string_view::npos &&
                             (begins_with_digit(words) || begins_with_digit(words.substr(words.size() - 1))));
}

// Markdown's own way to write a[i] is a\[i\].
bool is_between_escaped_brackets(std::string_view before, std::string_view between, std::string_view after) {
    std::string plain{between};
    for (const auto* escape : {"\\_", "\\*", "\\<", "\\>"}) {
        boost::replace_all(plain, escape, "");
    }
    const bool alone = (before.empty() || before.ends_with('\n')) && begins_with_blank_line(after);
    return !alone && plain.find_first_of("\\^_{=") == std::string::npos;
}

// The length of the formula at `at`, with its marks, or zero.
std::size_t formula_length(std::string_view markdown, std::size_t at, const Delimiters& marks) {
    const auto tex = up_to_close(markdown.substr(at + marks.open.size()), marks);
    if (!tex) {
        return 0;
    }
    const auto length = marks.open.size() + tex->size() + marks.close.size();
    const auto after = markdown.substr(at + length);
    const bool prose = (marks.open == "$" && is_between_prices(*tex, after)) ||
                       (marks.open == "\\[" && is_between_escaped_brackets(markdown.substr(0, at), *tex, after));
    return prose ? 0 : length;
}

}  // namespace

MarkdownMath::MarkdownMath(std::string_view markdown) {
    bool in_quotation = false;
    for (std::size_t at = 0; at < markdown.size();) {
        const auto rest = markdown.substr(at);
        in_quotation = at == 0 || markdown[at - 1] == '\n' ? rest.starts_with('>') : in_quotation;
        const auto marks =
            std::ranges::find_if(delimiters, [&](const auto& each) { return rest.starts_with(each.open); });
        if (const auto length = marks != delimiters.end() ? formula_length(markdown, at, *marks) : 0; length > 0) {
            std::string tex{rest.substr(marks->open.size(), length - marks->open.size() - marks->close.size())};
            boost::replace_all(tex, "\n>", in_quotation ? "\n" : "\n>");
            text_ += fmt::format("{}{}Z", formula_word, formulas_.size());
            formulas_.push_back({std::string{rest.substr(0, length)}, std::move(tex), marks->display});
            at += length;
        } else {
            const auto kept = rest.substr(0, marks != delimiters.end() ? marks->open.size()
                                             : rest.front() == '\\'    ? 2
                                                                       : 1);
            text_ += kept;
            at += kept.size();
        }
    }
}

std::optional<std::string> MarkdownMath::put_back(std::string_view html, std::size_t most) const {
    std::string whole;
    bool in_tag = false;
    bool in_code = false;
    while (!html.empty() && whole.size() <= most) {
        auto rest = html.substr(std::min(html.size(), formula_word.size()));
        const auto number = html.starts_with(formula_word)
                                ? parse_number<std::size_t>(rest.substr(0, rest.substr(0, 10).find('Z')))
                                : std::nullopt;
        if (number && *number < formulas_.size()) {
            const auto& [written, tex, display] = formulas_[*number];
            // Within raw HTML, an author has escaped these already.
            auto escaped = boost::replace_all_copy(escape_html(tex), "&amp;lt;", "&lt;");
            boost::replace_all(escaped, "&amp;gt;", "&gt;");
            whole += in_tag || in_code
                         ? escape_html(written)
                         : fmt::format("<x-equation{}>{}</x-equation>", display ? R"( type="display")" : "", escaped);
            take_until(rest, "Z");
            html = rest;
            continue;
        }
        in_tag = html.front() == '<' || (in_tag && html.front() != '>');
        in_code = html.starts_with("<code") || html.starts_with("<pre") ||
                  (in_code && !html.starts_with("</code") && !html.starts_with("</pre"));
        whole += html.front();
        html.remove_prefix(1);
    }
    return whole.size() <= most ? std::optional{std::move(whole)} : std::nullopt;
}

}  // namespace gavel::problems
