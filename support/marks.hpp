// Text in which some characters are pointed out, for a page or a terminal.
#pragma once

#include <boost/describe/class.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

// Bytes of a text, without `end`. An empty one stands where something is missing.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] bool empty() const { return begin == end; }
    [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};
BOOST_DESCRIBE_STRUCT(Span, (), (begin, end))

struct MarkedLine {
    struct Part {
        std::string text;  // The blanks of a marked one are visible, its line end too.
        bool marked = false;
    };

    std::vector<Part> parts;
    bool has_mark = false;  // An empty one counts.
};

// The marks must be in order. What they cover beyond the text is ignored.
[[nodiscard]] std::vector<MarkedLine> marked_lines_of(std::string_view text, const std::vector<Span>& marks);

// With ␣ for a space, → for a tab, ␍ for a carriage return and ↵ for a line end.
[[nodiscard]] std::string with_visible_blanks(std::string_view text);

}  // namespace gavel
