// Lets students' accepted programs vote on an input that nothing has validated.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/explain/task/task_facts.hpp"
#include "judge/explain/task/task_runner.hpp"
#include "judge/model/disputed_input.hpp"

namespace gavel::explain {

inline constexpr std::size_t most_voters = 5;

struct Voting {
    std::function<std::vector<Source>()> voters;  // Of different students, and at most `most_voters`.
    std::function<void(const DisputedInput&)> on_dispute;
};

// Whether most of at least three of them answer otherwise than the solution, or crash.
[[nodiscard]] bool is_disputed(TaskRunner& runner, const TaskFacts& facts, const Voting& voting, const TestFiles& test);

}  // namespace gavel::explain
