// The solution that a problem's tests are held against.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <vector>

#include "judge/model/revision.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// The solver, or else the first accepted solution that can run here. Null when there is neither.
[[nodiscard]] const problems::Program* reference_of(const App& app, const problems::Definition& definition);

struct SolutionRun {
    std::optional<Message> failure;
    bool only_slow = false;                         // Its answer is right, but past the time limit.
    std::optional<std::chrono::milliseconds> time;  // As it counts against the limit. Empty unless the answer is right.

    void note_time(SolutionTimes& times, const Test& test) const {
        times.erase(test.info.name);
        if (time) {
            times[test.info.name] = *time;
        }
    }
};

// One run for each of `tests`, in place of the task's own. It may take some times the limit, so that a fitting one
// can be suggested. A program that cannot be judged fails nothing.
[[nodiscard]] std::vector<SolutionRun> try_solution(App& app, Task task, const problems::Program& program,
                                                    std::span<const Test> tests);

struct TimeAdvice {
    std::chrono::milliseconds needed{};  // By the reference solution, on its slowest test.
    std::chrono::milliseconds limit{};
};

// Empty until the reference solution has been timed.
[[nodiscard]] std::optional<TimeAdvice> time_advice(const ProblemState& state);

}  // namespace gavel::service
