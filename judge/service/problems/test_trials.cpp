#include "judge/service/problems/test_trials.hpp"

#include <algorithm>
#include <utility>

#include "judge/pipeline/workbench.hpp"
#include "judge/store/contents.hpp"

namespace gavel::service {
namespace {

void check_compiles(App& app, Task task) {
    task.tests.clear();
    const Result result = app.slots.borrow()->judge(task, task.definition.solver.value());
    if (result.verdict == Verdict::compile_error) {
        throw bad_input("The solution does not compile. Is the right language chosen?\n{0}", result.compile_log);
    }
}

void write_answer(App& app, const Task& task, TestTrial& trial, Time now) {
    if (!can_make_answers(task)) {
        trial.run.failure = say("It has no answer yet. A solution will write one.");
        return;
    }
    const TemporaryDirectory folder = app.cache().workspace();
    const std::vector answer{folder.path() / "answer"};
    pipeline::Pipeline::Complaint complaint;
    write_chunks(answer.front(), [&](const ChunkSink& sink) {
        const auto slot = app.slots.borrow();
        complaint = slot->solve(task, slot->workbench().data(trial.test.input).path, sink);
    });
    if (complaint) {
        trial.run.failure = say("The solution cannot answer it: {0}", *complaint);
    } else {
        trial.test.answer = store::put_contents(app.db(), answer, now).front();
    }
}

TestTrials held_against_rules(App& app, const ProblemState& state) {
    TestTrials trials;
    for (const HeldTest& held : state.held) {
        TestTrial& trial = trials[held.test.info.name] = {.test = held.test, .cause = held.cause};
        if (has_written_rules(state.task.definition)) {
            const auto slot = app.slots.borrow();
            trial.broken_rule =
                slot->validate(state.task, held.test.info, slot->workbench().data(held.test.input).path);
            trial.cause = trial.broken_rule ? HeldFor::layout : HeldFor::solution;
        }
    }
    return trials;
}

void run_reference(App& app, const Task& task, TestTrials& trials, bool rewrite, Time now) {
    std::vector<Test> answered;
    for (auto& [name, trial] : trials) {
        if (rewrite || trial.test.answer.hex.empty()) {
            write_answer(app, task, trial, now);
        }
        if (!trial.run.failure) {
            answered.push_back(trial.test);
        }
    }
    if (const problems::Program* reference = reference_of(app, task.definition)) {
        const auto runs = try_solution(app, task, *reference, answered);
        for (auto run = runs.begin(); const Test& test : answered) {
            trials.at(test.info.name).run = *run++;
        }
    }
}

}  // namespace

bool has_written_rules(const problems::Definition& definition) {
    return !definition.validators.empty() || !definition.package_grammars.empty() || !definition.admin_grammar.empty();
}

bool can_make_answers(const Task& task) {
    return task.definition.solver && !is_led_by_checker(task.definition);
}

std::optional<HeldTest> TestTrial::held() const {
    if (cause == HeldFor::solution) {
        return run.failure ? std::optional{HeldTest{test, *run.failure}} : std::nullopt;
    }
    const Message doubt =
        broken_rule ? say("It breaks the rules of the input: {0}", *broken_rule)
        : cause == HeldFor::rules
            ? say("It was made from rules that nobody has confirmed yet.")
            : say("It does not look like the other tests: its lines, its counts or its kinds of values differ.");
    return HeldTest{test, run.failure ? say("{0}\n{1}", doubt, *run.failure) : doubt, cause};
}

TestTrials retry_held_tests(App& app, const ProblemState& state, Time now) {
    TestTrials trials = held_against_rules(app, state);
    run_reference(app, state.task, trials, false, now);
    // A solution that could not be judged has not passed the test that it failed before.
    for (const HeldTest& held : state.held) {
        SolutionRun& run = trials.at(held.test.info.name).run;
        if (held.cause == HeldFor::solution && !run.failure && !run.time) {
            run.failure = held.reason;
        }
    }
    return trials;
}

TestTrials try_new_solver(App& app, const ProblemState& state, bool rewrite, Time now) {
    check_compiles(app, state.task);
    TestTrials trials = held_against_rules(app, state);
    for (const Test& test : state.task.tests) {
        trials[test.info.name] = {.test = test};
    }
    run_reference(app, state.task, trials, rewrite, now);
    for (const Test& test : state.task.tests) {
        if (const SolutionRun& run = trials.at(test.info.name).run; run.failure && !run.only_slow) {
            throw bad_input("Nothing is changed, because of the test {0}. {1}", test.info.name, *run.failure);
        }
    }
    return trials;
}

void take_trials(ProblemState& state, const TestTrials& trials) {
    const auto take = [&](Test& test) -> const TestTrial* {
        const auto found = trials.find(test.info.name);
        if (found == trials.end() || found->second.test.input != test.input) {
            return nullptr;
        }
        test.answer = found->second.test.answer;
        found->second.run.note_time(state.solution_times, test);
        return &found->second;
    };
    std::ranges::for_each(state.task.tests, take);
    for (HeldTest& held : std::exchange(state.held, {})) {
        const TestTrial* trial = take(held.test);
        if (const auto still = trial != nullptr ? trial->held() : held) {
            state.held.push_back({held.test, still->reason, still->cause});
        } else {
            state.task.tests.push_back(held.test);
        }
    }
}

}  // namespace gavel::service
