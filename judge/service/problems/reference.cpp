#include "judge/service/problems/reference.hpp"

#include <algorithm>

#include "judge/model/test_limits.hpp"
#include "judge/service/problems/solutions.hpp"

namespace gavel::service {
namespace {

// How many times the limit a solution gets, while it is being timed.
constexpr int time_allowance = 3;

Message why_failed(const problems::Program& program, const TestResult& test, std::chrono::milliseconds limit) {
    switch (test.verdict) {
        case Verdict::wrong_answer:
            return say("The solution {0} gives another answer: {1}", program.name, test.detail);
        case Verdict::time_limit:
            return say("The solution {0} needs far more than the time limit of {1} ms.", program.name, limit.count());
        case Verdict::memory_limit:
            return say("The solution {0} runs out of memory.", program.name);
        case Verdict::output_limit:
            return say("The solution {0} prints more than the output limit.", program.name);
        default:
            return say("The solution {0} crashes: {1}", program.name, test.detail);
    }
}

}  // namespace

const problems::Program* reference_of(const App& app, const problems::Definition& definition) {
    if (definition.solver) {
        return &*definition.solver;
    }
    const auto first = std::ranges::find_if(definition.solutions, [&](const problems::Solution& solution) {
        return solution.folder == "accepted" && !why_not_runnable(app, solution.program);
    });
    return first == definition.solutions.end() ? nullptr : &first->program;
}

std::vector<SolutionRun> try_solution(App& app, Task task, const problems::Program& program,
                                      std::span<const Test> tests) {
    std::vector<SolutionRun> runs(tests.size());
    if (tests.empty()) {
        return runs;
    }
    problems::Definition& definition = task.definition;
    const auto limit = definition.time_limit.value();
    // A solver that claims no verdict only makes answers, and may take its time and room.
    const bool has_limits = std::ranges::any_of(
        definition.solutions, [&](const auto& solution) { return solution.program.files == program.files; });
    task.tests.assign(tests.begin(), tests.end());
    stretch_time_limits(task, time_allowance);
    const Result result = app.slots.borrow()->judge(task, program, {.coverage = pipeline::Coverage::every_test});
    for (auto run = runs.begin(); const TestResult& test : result.tests) {
        if (test.verdict == Verdict::accepted) {
            run->time = weighted_time(app, {.language = result.language, .time = test.time});
            run->only_slow = has_limits && run->time > limit;
            if (run->only_slow) {
                run->failure = say("The solution {0} needs {1} ms, and the time limit is {2} ms.", program.name,
                                   run->time->count(), limit.count());
            }
        } else if (test.verdict == Verdict::wrong_answer || (has_limits && test.verdict != Verdict::judge_error)) {
            run->failure = why_failed(program, test, limit);
        }
        ++run;
    }
    return runs;
}

std::optional<TimeAdvice> time_advice(const ProblemState& state) {
    std::optional<std::chrono::milliseconds> needed;
    const auto count = [&](const Test& test) {
        if (const auto time = state.solution_times.find(test.info.name); time != state.solution_times.end()) {
            needed = std::max(needed.value_or(time->second), time->second);
        }
    };
    std::ranges::for_each(state.task.tests, count);
    std::ranges::for_each(state.held, count, &HeldTest::test);
    return needed ? std::optional{TimeAdvice{*needed, limit_for(state.task.definition, *needed)}} : std::nullopt;
}

}  // namespace gavel::service
