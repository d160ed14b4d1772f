#include "judge/service/problems/comparing.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/refusal.hpp"

namespace gavel::service {
namespace {

std::vector<std::string> flags_of(Compare compare) {
    // In the order of Compare.
    static const std::array<std::vector<std::string>, compare_names.size()> flags{
        {{}, {"case_sensitive"}, {"case_sensitive", "line_by_line"}, {"case_sensitive", "space_change_sensitive"}}};
    return flags.at(static_cast<std::size_t>(compare));
}

bool is_tolerance_flag(const std::string& flag) {
    return flag.ends_with("_tolerance");
}

}  // namespace

Compare compare_named(std::string_view name) {
    const auto* found = std::ranges::find(compare_names, name);
    if (found == compare_names.end()) {
        throw bad_input("Answers are compared in one of these ways: {0}.",
                        fmt::to_string(fmt::join(compare_names, ", ")));
    }
    return static_cast<Compare>(found - compare_names.begin());
}

Compare compare_in(const std::vector<std::string>& flags) {
    for (const Compare compare : {Compare::exact, Compare::lines, Compare::case_sensitive}) {
        if (std::ranges::count(flags, flags_of(compare).back()) > 0) {
            return compare;
        }
    }
    return Compare::tokens;
}

std::string tolerance_in(const std::vector<std::string>& flags) {
    const auto flag = std::ranges::find_if(flags, is_tolerance_flag);
    return flags.end() - flag > 1 ? *std::next(flag) : "";
}

std::vector<std::string> changed_flags(const std::vector<std::string>& flags, std::optional<Compare> compare,
                                       std::optional<double> tolerance) {
    if (tolerance && !(*tolerance >= 0 && *tolerance <= largest_tolerance)) {
        throw bad_input("A tolerance is a small number, such as 0.001 or 1e-6.");
    }
    if (tolerance > 0 && compare.value_or(compare_in(flags)) == Compare::exact) {
        throw bad_input("An exact comparison has no tolerance. Choose another way to compare.");
    }
    std::vector<std::string> of_text;
    std::vector<std::string> of_numbers;
    for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
        const bool numeric = is_tolerance_flag(*flag) || (flag != flags.begin() && is_tolerance_flag(*std::prev(flag)));
        (numeric ? of_numbers : of_text).push_back(*flag);
    }
    if (tolerance || compare == Compare::exact) {
        of_numbers.clear();
    }
    if (tolerance > 0) {
        of_numbers = {"float_tolerance", fmt::format("{}", *tolerance)};
    }
    std::vector<std::string> changed = compare ? flags_of(*compare) : of_text;
    changed.insert(changed.end(), of_numbers.begin(), of_numbers.end());
    return changed;
}

}  // namespace gavel::service
