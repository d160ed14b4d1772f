#include "judge/explain/pictures.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <utility>

#include "judge/explain/text/scanning.hpp"
#include "support/text.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t most_pictures = 8;
constexpr std::size_t most_frames = 500;
constexpr ByteSize largest_drawing = mib(8);
constexpr std::size_t longest_caption = 500;

std::string caption_of(std::string_view svg) {
    std::string caption = valid_utf8(between(svg, "<title>", "</title>").substr(0, longest_caption));
    for (const auto& [entity, letter] :
         {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}, {"&amp;", "&"}}) {
        boost::replace_all(caption, entity, letter);
    }
    return caption;
}

}  // namespace

std::vector<Picture> read_pictures(std::string_view printed) {
    printed = printed.substr(0, largest_drawing.bytes);
    std::vector<Picture> pictures;
    Picture picture;
    for (std::size_t end = 0; pictures.size() < most_pictures && (end = printed.find('\0')) != std::string_view::npos;
         printed.remove_prefix(end + 1)) {
        if (end == 0) {
            pictures.push_back(std::exchange(picture, {}));
        } else if (picture.size() < most_frames) {
            picture.push_back({caption_of(printed.substr(0, end)), std::string{printed.substr(0, end)}});
        }
    }
    return pictures;
}

std::vector<Picture> draw_pictures(TaskRunner& runner, std::string_view input, std::string_view language) {
    const TestFiles test = runner.write(input);
    const auto printed = runner.ask(runner.task().definition.visualizer.value(), {std::string{language}}, test.input);
    return read_pictures(printed.value_or(""));
}

}  // namespace gavel::explain
