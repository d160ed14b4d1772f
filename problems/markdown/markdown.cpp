#include "problems/markdown/markdown.hpp"

#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>
#include <md4c-html.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "problems/limits.hpp"
#include "problems/markdown/math.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"

namespace gavel::problems {
namespace {

// CommonMark will not end **注意：**答案, where the stars have punctuation inside and a letter outside: it expects the
// space that Chinese does not write. So the parser is shown a word between the stars and the punctuation.
constexpr std::string_view filler_word = "GavelFiller";

std::string with_fillers(std::string_view markdown) {
    const auto text = icu::UnicodeString::fromUTF8(markdown);
    const auto is_mark = [](UChar32 c) { return (U_GET_GC_MASK(c) & (U_GC_P_MASK | U_GC_S_MASK)) != 0; };
    const auto filler = icu::UnicodeString::fromUTF8(filler_word);
    icu::UnicodeString filled;
    for (std::int32_t at = 0, end = 1; at < text.length(); at = end++) {
        while ((text[at] == '*' || text[at] == '~') && text[end] == text[at]) {
            ++end;
        }
        const UChar32 before = text.char32At(at - 1);
        const UChar32 after = text.char32At(end);
        const bool concerned = end - at >= 2 && std::max(before, after) > 0x7F;
        if (concerned && is_mark(before) && before != '\\' && u_isalnum(after) != 0) {
            filled += filler;
        }
        filled.append(text, at, end - at);
        if (concerned && u_isalnum(before) != 0 && is_mark(after)) {
            filled += filler;
        }
    }
    std::string bytes;
    return filled.toUTF8String(bytes);
}

// md4c would read a footnote as a link, so its marks become raised numbers.
std::string with_numbered_footnotes(std::string text) {
    constexpr int most = 50;
    constexpr std::size_t longest_mark = 40;
    std::size_t at = 0;
    for (int number = 1; number <= most && (at = text.find("\n[^", at)) != std::string::npos; ++number) {
        const std::string line = text.substr(++at, longest_mark);
        if (const auto end = line.find_first_of("]\n");
            end != std::string::npos && line.substr(end).starts_with("]:")) {
            const std::string mark = line.substr(0, end + 1);
            const std::string raised = fmt::format("${{}}^{{{}}}$", number);
            text = replaced(replaced(text, "\n" + mark + ":", "\n\n" + raised), mark, raised);
            at = 0;
        }
    }
    return text;
}

// One long address can serve thousands of links, and a table's short rows are filled up with cells. md4c's renderer
// cannot be stopped midway, so the parser first counts the least that it would write.
bool surely_renders_past(const std::string& source, unsigned flags, std::size_t most) {
    constexpr std::size_t shortest_element = std::string_view{"<p></p>"}.size();
    static constexpr auto spend = [](void* room, std::size_t bytes) {
        return (*static_cast<std::int64_t*>(room) -= static_cast<std::int64_t>(bytes)) < 0 ? -1 : 0;
    };
    const MD_PARSER counter{
        .flags = flags,
        .enter_block = [](MD_BLOCKTYPE, void*, void* room) { return spend(room, shortest_element); },
        .leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; },
        .enter_span =
            [](MD_SPANTYPE type, void* detail, void* room) {
                const auto* link = static_cast<const MD_SPAN_A_DETAIL*>(detail);
                const auto* image = static_cast<const MD_SPAN_IMG_DETAIL*>(detail);
                return spend(room, type == MD_SPAN_A     ? link->href.size + link->title.size
                                   : type == MD_SPAN_IMG ? image->src.size + image->title.size
                                                         : 0);
            },
        .leave_span = [](MD_SPANTYPE, void*, void*) { return 0; },
        .text = [](MD_TEXTTYPE, const MD_CHAR*, MD_SIZE, void*) { return 0; }};
    auto room = static_cast<std::int64_t>(most);
    md_parse(source.data(), static_cast<MD_SIZE>(source.size()), &counter, &room);
    return room < 0;
}

Refused too_long_as_html() {
    return Refused{
        refuse(Refusal::Kind::too_large,
               "As a web page, the text would grow by more than {0} MB. Use fewer links, table cells or formulas.",
               limits::markdown_growth.in_mib())};
}

std::string run_md4c(std::string_view markdown, unsigned extra_flags) {
    const std::string numbered = with_numbered_footnotes(std::string{markdown});
    const MarkdownMath math{numbered};
    auto source = with_fillers(math.text());
    // The package format's marks for where samples go. The page shows them all after the text.
    boost::erase_all(source, "{{nextsample}}");
    boost::erase_all(source, "{{remainingsamples}}");
    std::string html;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* out) {
        static_cast<std::string*>(out)->append(text, size);
    };
    const unsigned flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | extra_flags;
    const std::size_t most = markdown.size() + limits::markdown_growth.bytes;
    if (surely_renders_past(source, flags, most)) {
        throw too_long_as_html();
    }
    if (md_html(source.data(), static_cast<MD_SIZE>(source.size()), append, &html, flags, MD_HTML_FLAG_SKIP_UTF8_BOM) !=
        0) {
        throw std::runtime_error{"md4c cannot read the Markdown"};
    }
    boost::erase_all(html, filler_word);
    auto whole = math.put_back(html, most);
    return whole ? std::move(*whole) : throw too_long_as_html();
}

// md4c has already escaped the address, spaces and control characters included.
std::string safe_address(std::string_view address, std::string_view base, bool image) {
    const auto stop = address.find_first_of(":/?#");
    if (stop == std::string_view::npos || address[stop] != ':') {
        return std::string{address.starts_with('/') || address.starts_with('#') ? "" : base}.append(address);
    }
    const auto scheme = lower_case(address.substr(0, stop));
    const bool allowed = scheme == "http" || scheme == "https" || scheme == (image ? "data" : "mailto");
    return std::string{allowed ? address : "#"};
}

bool is_heading_name(std::string_view tag) {
    return tag.size() >= 2 && tag[0] == 'h' && tag[1] >= '1' && tag[1] <= '6';
}

// Both ends of a heading move by the same amount.
int heading_shift(std::string_view html) {
    for (char level = '1'; level <= '6'; ++level) {
        if (html.find(std::string{"<h"} + level) != std::string_view::npos) {
            return '2' - level;
        }
    }
    return 0;
}

}  // namespace

std::string markdown_to_html(std::string_view markdown, std::string_view base) {
    // Without raw HTML, every < in md4c's output begins one of its own tags.
    const auto plain = run_md4c(markdown, MD_FLAG_NOHTML);
    const int shift = heading_shift(plain);
    std::string_view rest = plain;
    std::string html{take_until(rest, "<")};
    while (!rest.empty()) {
        auto tag = take_until(rest, "<");
        html += '<';
        if (tag.starts_with('/')) {
            html += '/';
            tag.remove_prefix(1);
        }
        if (const bool image = tag.starts_with("img src=\""); image || tag.starts_with("a href=\"")) {
            html.append(take_until(tag, "\"")).append("\"");
            html.append(safe_address(take_until(tag, "\""), base, image)).append("\"");
        } else if (is_heading_name(tag)) {
            html += {'h', static_cast<char>(std::min<int>('6', tag[1] + shift))};
            tag.remove_prefix(2);
        } else if (tag.starts_with("pre>") && html.back() == '<') {
            html += "pre tabindex=\"0\"";  // It may scroll.
            tag.remove_prefix(3);
        }
        html += tag;
    }
    return html;
}

std::optional<std::string> markdown_with_raw_html(std::string_view markdown) {
    auto html = run_md4c(markdown, 0);
    return html == run_md4c(markdown, MD_FLAG_NOHTML) ? std::nullopt : std::optional{std::move(html)};
}

void check_markdown(std::string_view markdown) {
    std::ignore = markdown_with_raw_html(markdown);
}

std::optional<TitledText> split_title(std::string_view markdown) {
    const std::string_view start = trimmed(markdown);
    if (!start.starts_with("# ")) {
        return std::nullopt;
    }
    const std::string_view heading = start.substr(0, start.find('\n'));
    const auto body = markdown.find_first_not_of('\n', heading.end() - markdown.begin());
    return TitledText{trimmed(heading.substr(2)), markdown.substr(std::min(body, markdown.size()))};
}

}  // namespace gavel::problems
