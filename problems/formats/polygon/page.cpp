// Cuts the statement out of the page that Polygon renders. The result is as untrusted as the page.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "problems/formats/polygon/parts.hpp"
#include "problems/names.hpp"

namespace gavel::problems::polygon {
namespace {

// What becomes of a <div> or <span> of some class: another tag, or nothing when the name is empty.
std::string plain_tag(const std::string& name, std::string_view tag) {
    static const std::map<std::string_view, std::string> by_class{{"header", ""},
                                                                  {"sample-tests", ""},
                                                                  {"section-title", "h2"},
                                                                  {"tex-font-style-bf", "b"},
                                                                  {"tex-font-style-it", "i"},
                                                                  {"tex-font-style-sl", "i"},
                                                                  {"tex-font-style-tt", "code"},
                                                                  {"tex-font-style-underline", "u"},
                                                                  {"tex-font-style-striked", "s"}};
    constexpr std::string_view key = "class=\"";
    const auto at = tag.find(key);
    const auto value = at == std::string_view::npos ? "" : tag.substr(at + key.size());
    const auto found = by_class.find(value.substr(0, value.find('"')));
    return found == by_class.end() ? name : found->second;
}

// Polygon puts math between three dollars, and displayed math between six.
std::string with_standard_math(std::string_view text) {
    constexpr std::string_view three = "$$$";
    constexpr std::string_view six = "$$$$$$";
    std::string result;
    for (auto at = text.find(three); at != std::string_view::npos; at = text.find(three)) {
        const bool displayed = text.substr(at).starts_with(six);
        const auto mark = displayed ? six : three;
        const auto end = text.find(mark, at + mark.size());
        if (end == std::string_view::npos) {
            break;
        }
        result.append(text.substr(0, at)).append(displayed ? "\\[" : "\\(");
        result.append(text.substr(at + mark.size(), end - at - mark.size())).append(displayed ? "\\]" : "\\)");
        text.remove_prefix(end + mark.size());
    }
    return result.append(text);
}

}  // namespace

std::string statement_body(std::string_view page) {
    const std::string lower = lower_case(page);
    const auto body = lower.find('>', lower.find("<body"));
    const std::size_t start = body == std::string::npos ? 0 : body + 1;
    page = page.substr(start, lower.find("</body", start) - start);

    std::string result;
    std::vector<std::string> open;  // What each enclosing <div> and <span> became.
    std::size_t dropped = 0;        // How many of them became nothing.
    while (!page.empty()) {
        const bool is_tag = page.starts_with('<');
        const auto piece = page.substr(0, is_tag ? std::min(page.find('>'), page.size() - 1) + 1 : page.find('<'));
        page.remove_prefix(piece.size());
        const std::string name = is_tag ? lower_case(piece.substr(1, piece.find_first_of(" \n>") - 1)) : "";
        std::string text{piece};
        bool shown = dropped == 0;
        if (name == "div" || name == "span") {
            text = "<" + open.emplace_back(plain_tag(name, piece)) + ">";
            dropped += open.back().empty() ? 1 : 0;
            shown = dropped == 0;
        } else if ((name == "/div" || name == "/span") && !open.empty()) {
            text = "</" + open.back() + ">";
            dropped -= open.back().empty() ? 1 : 0;
            open.pop_back();
        }
        if (shown) {
            result += text;
        }
    }
    return with_standard_math(trimmed(replaced(result, "<P></P>", "")));
}

}  // namespace gavel::problems::polygon
