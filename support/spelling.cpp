#include "support/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "support/strings.hpp"

namespace gavel {

std::size_t typos_between(std::string_view one, std::string_view other) {
    std::vector<std::size_t> row(other.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> last = row;
    std::vector<std::size_t> before_last = row;
    for (std::size_t i = 1; i <= one.size(); ++i) {
        before_last.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= other.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1]) {
                row[j] = std::min(row[j], before_last[j - 2] + 1);
            }
        }
    }
    return row.back();
}

bool is_misspelling(std::string_view typed, std::string_view meant) {
    constexpr std::size_t shortest_with_a_typo = 3;
    constexpr std::size_t shortest_with_two_typos = 7;
    constexpr std::size_t longest_word = 40;
    const auto [shorter, longer] = std::minmax({typed.size(), meant.size()});
    const std::size_t allowed = shorter >= shortest_with_two_typos ? 2 : shorter >= shortest_with_a_typo ? 1 : 0;
    if (longer > longest_word || longer - shorter > allowed) {
        return false;
    }
    const std::string one = lower_case(typed);
    const std::string other = lower_case(meant);
    // Two letters in front make another word, as in "impossible".
    const bool is_prefixed = longer - shorter == 2 && (one.ends_with(other) || other.ends_with(one));
    return !is_prefixed && typos_between(one, other) <= allowed;
}

}  // namespace gavel
