#include "judge/explain/task/step_counts.hpp"

#include <algorithm>
#include <vector>

namespace gavel::explain {
namespace {

// Steps that run in fewer tests than this may well be equal by chance.
constexpr std::ptrdiff_t least_evidence = 3;

std::int64_t count_of(const StepCounts& counts, const StepCounts::key_type& step) {
    const auto found = counts.find(step);
    return found == counts.end() ? 0 : found->second;
}

}  // namespace

bool takes_a_new_step(std::span<const StepCounts> tests, const StepCounts& counts) {
    return std::ranges::any_of(counts, [&](const auto& step) {
        return std::ranges::none_of(tests, [&](const StepCounts& test) { return test.contains(step.first); });
    });
}

bool departs_from(std::span<const StepCounts> tests, const StepCounts& counts) {
    StepCounts steps = counts;
    for (const StepCounts& test : tests) {
        steps.insert(test.begin(), test.end());
    }
    // By a step's counts on the tests. What never ran there must not run, and what always ran once must do that.
    std::map<std::vector<std::int64_t>, std::int64_t> expected{{std::vector<std::int64_t>(tests.size(), 0), 0},
                                                               {std::vector<std::int64_t>(tests.size(), 1), 1}};
    return !tests.empty() && std::ranges::any_of(steps, [&](const auto& step) {
        std::vector<std::int64_t> history;
        for (const StepCounts& test : tests) {
            history.push_back(count_of(test, step.first));
        }
        const auto evidence = std::ssize(tests) - std::ranges::count(history, 0);
        const std::int64_t count = count_of(counts, step.first);
        return (evidence == 0 || evidence >= least_evidence) &&
               expected.try_emplace(std::move(history), count).first->second != count;
    });
}

}  // namespace gavel::explain
