// Simpler inputs for a problem that has no shrinker, made without knowing its format. Most are invalid.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::explain {

struct Replacement {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
};

// Replacements that do not overlap, in the order of the text.
using Cut = std::vector<Replacement>;

// Boldest first: runs of lines and of tokens go, also with an earlier count lowered to match, and numbers and words
// get smaller. Each result is shorter, or as long with a smaller number, so shrinking ends.
[[nodiscard]] std::vector<Cut> generic_cuts(std::string_view input);

[[nodiscard]] std::string apply_cut(std::string_view text, const Cut& cut);

[[nodiscard]] std::string without_last_line_end(std::string input);

}  // namespace gavel::explain
