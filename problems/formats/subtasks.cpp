#include "problems/formats/subtasks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "problems/limits.hpp"
#include "support/strings.hpp"

namespace gavel::problems {
namespace {

// True when they differ.
template <typename Limit, typename Kept>
bool keep_largest(const std::vector<Subtask>& subtasks, std::optional<Limit> Case::* member, Kept& kept) {
    std::set<Limit> values;
    for (const Subtask& subtask : subtasks) {
        for (const Case& test : subtask.cases) {
            if (const auto value = test.*member ? test.*member : std::optional<Limit>{kept}) {
                values.insert(*value);
            }
        }
    }
    if (!values.empty()) {
        kept = *values.rbegin();
    }
    return values.size() > 1;
}

// The tests of a group share its points equally, so each run of tests of one worth becomes a group.
std::vector<std::string> add_subtask(Draft& draft, const Subtask& subtask, const std::string& folder,
                                     const std::vector<std::string>& needs) {
    const bool sums = subtask.aggregation == Aggregation::sum;
    const bool whole = !sums || std::ranges::all_of(subtask.cases, [&](const Case& test) {
        return test.points == subtask.cases.front().points;
    });
    // Without a checker no test earns part of its points, and the plainer rule is the same.
    const auto aggregation = sums || draft.definition.checker ? subtask.aggregation : Aggregation::all;
    auto& groups = draft.definition.groups;
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const Case* before = nullptr; const Case& test : subtask.cases) {
        if (before == nullptr || (!whole && test.points != before->points)) {
            names.push_back(whole ? "secret/" + subtask.name
                                  : fmt::format("secret/{}-part{}", subtask.name, names.size() + 1));
            groups.push_back({names.back(), sums ? 0 : subtask.points, aggregation, needs});
        }
        before = &test;
        groups.back().max_score += sums ? test.points : 0;
        std::string name = folder + test.name;
        while (!taken.insert(name).second) {
            name += fmt::format("-{}", taken.size() + 1);
        }
        draft.tests.push_back({{.name = name,
                                .group = names.back(),
                                .checker_args = test.checker_args.value_or(draft.definition.checker_args)},
                               test.input,
                               test.answer});
    }
    return names;
}

}  // namespace

void add_subtasks(Draft& draft, const std::vector<Subtask>& subtasks) {
    std::map<std::string, std::vector<std::string>> became;
    for (const Subtask& subtask : subtasks) {
        if (subtask.cases.empty()) {
            throw bad_input("the group {0} has no tests", subtask.name);
        }
        std::vector<std::string> needs;
        for (const std::string& need : subtask.needs) {
            if (!became.contains(need)) {
                throw bad_input("the group {0} depends on {1}, which is not an earlier group", subtask.name, need);
            }
            needs.insert(needs.end(), became[need].begin(), became[need].end());
            if (needs.size() > limits::list_length) {
                throw bad_input("the group {0} depends on more than {1} others", subtask.name, limits::list_length);
            }
        }
        became[subtask.name] =
            add_subtask(draft, subtask, subtasks.size() == 1 ? "secret/" : "secret/" + subtask.name + "/", needs);
    }
    for (Group& group : draft.definition.groups) {
        group.max_score = std::round(group.max_score * 1e9) / 1e9;  // Seven sevenths are a whole.
    }
    if (keep_largest(subtasks, &Case::time_limit, draft.definition.time_limit)) {
        draft.leave_out(say("The tests have different time limits. All get the largest."));
    }
    if (keep_largest(subtasks, &Case::memory_limit, draft.definition.memory_limit)) {
        draft.leave_out(say("The tests have different memory limits. All get the largest."));
    }
}

void check_case_count(const std::vector<Subtask>& subtasks) {
    std::size_t count = 0;
    for (const Subtask& subtask : subtasks) {
        count += subtask.cases.size();
    }
    if (count > limits::tests) {
        throw bad_input("there are more than {0} tests", limits::tests);
    }
}

std::optional<int> batch_in(std::string_view stem) {
    constexpr std::string_view digits = "0123456789";
    const auto separator = stem.find_last_not_of(digits);
    if (separator == std::string_view::npos ||
        std::string_view{"-_."}.find(stem[separator]) == std::string_view::npos) {
        return std::nullopt;
    }
    stem = stem.substr(0, separator);
    return parse_number<int>(stem.substr(stem.find_last_not_of(digits) + 1));
}

}  // namespace gavel::problems
