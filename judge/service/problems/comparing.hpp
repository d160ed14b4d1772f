// How answers are compared, as a teacher chooses it. A problem keeps the choice as flags of the default comparison.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/comparison_flags.hpp"
#include "support/message.hpp"

namespace gavel::service {

enum class Compare { automatic, tokens, case_sensitive, lines, exact };

inline constexpr double largest_tolerance = 1e9;
inline constexpr std::array<std::string_view, 5> compare_names{"auto", "tokens", "case-sensitive", "lines", "exact"};

[[nodiscard]] inline std::string_view name_of(Compare compare) {
    return compare_names.at(static_cast<std::size_t>(compare));
}
// Throws Refused for any other name.
[[nodiscard]] Compare compare_named(std::string_view name);

// The nearest to what the flags say.
[[nodiscard]] Compare compare_in(const std::vector<std::string>& flags);
using problems::tolerance_in;

// One sentence for a student.
[[nodiscard]] Message comparison_sentence(const std::vector<std::string>& flags);

// The flags with either choice changed. A tolerance is both absolute and relative, and `exact` drops it. Throws
// Refused.
[[nodiscard]] std::vector<std::string> changed_flags(const std::vector<std::string>& flags,
                                                     std::optional<Compare> compare, std::optional<double> tolerance);

}  // namespace gavel::service
