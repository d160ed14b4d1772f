// Other judges' rules about lines: in comparing outputs, and in tidying tests.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include "problems/workspace.hpp"

namespace gavel::problems {

// A flag of the default comparison that stands for another judge's rule, and that the ICPC format lacks.
[[nodiscard]] inline bool is_foreign_flag(std::string_view flag) {
    constexpr std::array<std::string_view, 4> flags{"words_by_line", "any_empty_lines", "same_line_count",
                                                    "optional_last_line_end"};
    return std::ranges::find(flags, flag) != flags.end();
}

enum class Tidying {
    none,
    last_line_end,   // A file that is not empty ends with one.
    trailing_spaces  // The same, and no line ends with a space.
};

// The file itself, where that would change nothing.
[[nodiscard]] std::filesystem::path tidied(Workspace& workspace, const std::filesystem::path& file, Tidying tidying);

}  // namespace gavel::problems
