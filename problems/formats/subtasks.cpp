#include "problems/formats/subtasks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "problems/limits.hpp"

namespace gavel::problems {
namespace {

// The problem gets the largest limit, and each test from `first` on that has a lower one keeps it.
template <typename Limit, typename Usual>
void keep_lower_limits(Draft& draft, std::size_t first, std::optional<Limit> TestInfo::* member, Usual& usual) {
    const auto tests = std::span{draft.tests}.subspan(first);
    std::optional<Limit> largest;
    for (PackageTest& test : tests) {
        std::optional<Limit>& own = test.info.*member;
        own = own ? own : std::optional<Limit>{usual};
        largest = std::max(largest, own);
    }
    for (PackageTest& test : tests) {
        if (test.info.*member == largest) {
            (test.info.*member).reset();
        }
    }
    if (largest) {
        usual = *largest;
    }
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
            groups.push_back({names.back(), sums ? 0 : subtask.points, aggregation, needs,
                              subtask.capped_by_needs && draft.definition.checker && !needs.empty()});
        }
        before = &test;
        groups.back().max_score += sums ? test.points : 0;
        std::string name = folder + test.name;
        while (!taken.insert(name).second) {
            name += fmt::format("-{}", taken.size() + 1);
        }
        draft.tests.push_back({{.name = name,
                                .group = names.back(),
                                .checker_args = test.checker_args.value_or(draft.definition.checker_args),
                                .output_name = test.output_name,
                                .time_limit = test.time_limit,
                                .memory_limit = test.memory_limit},
                               test.input,
                               test.answer});
    }
    return names;
}

}  // namespace

void add_subtasks(Draft& draft, const std::vector<Subtask>& subtasks) {
    std::map<std::string, std::vector<std::string>> became;
    const std::size_t first = draft.tests.size();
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
    keep_lower_limits(draft, first, &TestInfo::time_limit, draft.definition.time_limit);
    keep_lower_limits(draft, first, &TestInfo::memory_limit, draft.definition.memory_limit);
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

}  // namespace gavel::problems
