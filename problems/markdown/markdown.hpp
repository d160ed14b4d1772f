// Markdown as HTML. Math is left as TeX in <x-equation> elements, which the page's script typesets.
// All of these throw Refused, and quickly, for a text that would grow by more than limits::markdown_growth.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gavel::problems {

// Safe to put in a page: HTML in the source stays text, and a link can lead only to http, https, mailto or this site.
// Relative addresses start at `base`, which ends with a slash. The highest heading becomes an <h2>.
[[nodiscard]] std::string markdown_to_html(std::string_view markdown, std::string_view base);

// With the source's own HTML left in, or nothing when it has none. Safe only in a sandboxed frame.
[[nodiscard]] std::optional<std::string> markdown_with_raw_html(std::string_view markdown);

void check_markdown(std::string_view markdown);

struct TitledText {
    std::string_view title;
    std::string_view body;
};

// Empty unless it starts with a top heading, which a page would show twice beside the problem's own title.
[[nodiscard]] std::optional<TitledText> split_title(std::string_view markdown);

}  // namespace gavel::problems
