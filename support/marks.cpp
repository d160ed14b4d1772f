#include "support/marks.hpp"

#include <algorithm>

#include "support/strings.hpp"

namespace gavel {

std::vector<MarkedLine> marked_lines_of(std::string_view text, const std::vector<Span>& marks) {
    std::vector<MarkedLine> lines;
    auto mark = marks.begin();
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find('\n', at), text.size() - 1) + 1;
        const bool is_open = text[end - 1] != '\n';
        MarkedLine& line = lines.emplace_back();
        for (; mark != marks.end() && (mark->begin < end || is_open); ++mark) {
            const std::size_t begin = std::clamp(mark->begin, at, end);
            const Span within{begin, std::clamp(mark->end, begin, end)};
            line.has_mark = true;
            line.parts.push_back({std::string{Span{at, begin}.in(text)}});
            line.parts.push_back({with_visible_blanks(within.in(text)), true});
            at = within.end;
            if (mark->end > end) {
                break;
            }
        }
        if (at < end) {
            line.parts.push_back({std::string{lines_of(Span{at, end}.in(text)).front()}});
        }
        std::erase_if(line.parts, [](const MarkedLine::Part& part) { return part.text.empty(); });
        at = end;
    }
    return lines;
}

std::string with_visible_blanks(std::string_view text) {
    return replaced(replaced(replaced(replaced(text, " ", "␣"), "\t", "→"), "\r", "␍"), "\n", "↵");
}

}  // namespace gavel
