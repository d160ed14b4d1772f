#include "judge/service/problems/comparing.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/refusal.hpp"

namespace gavel::service {
namespace {

using problems::is_tolerance_flag;

std::vector<std::string> flags_of(Compare compare) {
    // In the order of Compare.
    static const std::array<std::vector<std::string>, compare_names.size()> flags{
        {problems::auto_comparison(),
         {},
         {"case_sensitive"},
         {"case_sensitive", "line_by_line"},
         {"case_sensitive", "space_change_sensitive"}}};
    return flags.at(static_cast<std::size_t>(compare));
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
    if (problems::numbers_in(flags)) {
        return Compare::automatic;
    }
    for (const Compare compare : {Compare::exact, Compare::lines, Compare::case_sensitive}) {
        if (std::ranges::count(flags, flags_of(compare).back()) > 0) {
            return compare;
        }
    }
    return Compare::tokens;
}

Message comparison_sentence(const std::vector<std::string>& flags) {
    const Message lines = say("line by line, with letter case and spacing but not blanks at the ends of lines");
    // In the order of Compare.
    const std::array<Message, compare_names.size()> ways{lines, say("word by word, in any letter case"),
                                                         say("word by word, with letter case"), lines,
                                                         say("exactly, with every space and line end")};
    const Message way = std::ranges::count(flags, "words_by_line") > 0
                            ? say("word by word within each line, with letter case")
                            : ways.at(static_cast<std::size_t>(compare_in(flags)));
    const auto numbers = problems::numbers_in(flags);
    if (const std::string tolerance = tolerance_in(flags); !tolerance.empty()) {
        return say("Your output is compared {0}, and numbers may be off by {1}.", way, tolerance);
    }
    if (numbers == problems::Numbers::fixed_places) {
        return say("Your output is compared {0}, and numbers need the same decimal places as in the answer.", way);
    }
    if (numbers == problems::Numbers::by_value) {
        return say("Your output is compared {0}, and decimal numbers must be right to six digits.", way);
    }
    return say("Your output is compared {0}.", way);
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
