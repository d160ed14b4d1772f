// What a package's visualizer draws of one case: the steps of an optimal solution.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

inline constexpr std::array<std::string_view, 3> picture_languages{"en", "zh-CN", "zh-TW"};

struct Frame {
    std::string caption;
    std::string svg;  // Untrusted.
};

using Picture = std::vector<Frame>;

}  // namespace gavel
