// Flags of the default comparison: tolerances, and those of gavel's own rule, `auto`, which other judges do not know.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::problems {

[[nodiscard]] inline bool is_tolerance_flag(const std::string& flag) {
    return flag.ends_with("_tolerance");
}

// As it is written there. Empty when there is none.
[[nodiscard]] inline std::string tolerance_in(const std::vector<std::string>& flags) {
    const auto flag = std::ranges::find_if(flags, is_tolerance_flag);
    return flags.end() - flag > 1 ? *std::next(flag) : "";
}

// What a problem's answers hold, which decides how `auto` compares numbers.
enum class Numbers {
    whole,         // No decimals, or no answers yet.
    fixed_places,  // The format is part of the task.
    by_value
};

// In the order of Numbers.
inline constexpr std::array<std::string_view, 3> auto_flags{"auto", "auto_fixed_places", "auto_by_value"};

[[nodiscard]] inline std::string flag_of(Numbers numbers) {
    return std::string{auto_flags.at(static_cast<std::size_t>(numbers))};
}

// Empty for any other flag.
[[nodiscard]] inline std::optional<Numbers> numbers_named(std::string_view flag) {
    const auto* found = std::ranges::find(auto_flags, flag);
    return found == auto_flags.end() ? std::nullopt : std::optional{static_cast<Numbers>(found - auto_flags.begin())};
}

// Empty unless the flags are those of `auto`.
[[nodiscard]] inline std::optional<Numbers> numbers_in(const std::vector<std::string>& flags) {
    const auto found = std::ranges::find_first_of(flags, auto_flags);
    return found == flags.end() ? std::nullopt : numbers_named(*found);
}

// The flags of any other way to compare stay as they are.
[[nodiscard]] inline std::vector<std::string> with_numbers(std::vector<std::string> flags, Numbers numbers) {
    std::ranges::replace_if(
        flags, [](const std::string& flag) { return numbers_named(flag).has_value(); }, flag_of(numbers));
    return flags;
}

[[nodiscard]] inline std::vector<std::string> auto_comparison() {
    return {"case_sensitive", "line_by_line", flag_of(Numbers::whole)};
}

}  // namespace gavel::problems
