// Runs programs on single tests of one task, and decides each by the task's comparison, checker, interactor or
// manager.
#pragma once

#include <optional>

#include "judge/model/result.hpp"
#include "judge/pipeline/check/checker.hpp"
#include "judge/pipeline/check/comparison.hpp"
#include "judge/pipeline/check/interaction.hpp"
#include "judge/pipeline/check/prompting.hpp"
#include "judge/pipeline/runner.hpp"
#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

struct Examination {
    Finding finding;
    sandbox::Outcome outcome;  // Of the program.
    Excerpt output;            // Empty for an interactive task.
    // Where prompts were left out of the output: the answer without its own.
    std::optional<std::string> bare_answer;
};

// Its methods throw BrokenProblem for checkers that do not compile and for flags that make no sense.
class Examiner {
public:
    Examiner(Workbench& bench, const Task& task);

    // `listener` hears what passes between the program and an interactor or a multi-pass checker.
    [[nodiscard]] Examination examine(const Executable& program, const TestCase& test, sandbox::Limits limits,
                                      const Listener& listener = {}) const;
    // For an output that exists already. Where the checker leads the test it cannot judge one, so then it is accepted.
    [[nodiscard]] Finding check(const TestCase& test, const std::filesystem::path& output) const;
    // Empty unless the solution prompts on this input, and the answer is what it prints, with or without the prompts.
    [[nodiscard]] std::optional<PromptedAnswer> answer_with_prompts(const TestCase& test) const;

private:
    // Takes the output of one attempt, which it gets by calling `produce` with a sink.
    using Receiver = std::function<void(const std::function<void(const ChunkSink&)>& produce)>;

    [[nodiscard]] Examination run(const Executable& program, const TestCase& test, const sandbox::Limits& limits,
                                  const Receiver& receive) const;
    [[nodiscard]] Examination run_passes(const Executable& program, TestCase test, const sandbox::Limits& limits,
                                         const Listener& listener) const;
    // Each of these is one pass, and leaves the checker's files in `feedback`.
    [[nodiscard]] Examination run_and_check(const Executable& program, const TestCase& test,
                                            const sandbox::Limits& limits, const std::filesystem::path& feedback,
                                            const Listener& listener) const;
    [[nodiscard]] Examination converse(const Executable& program, const TestCase& test, const sandbox::Limits& limits,
                                       const std::filesystem::path& feedback, const Listener& listener) const;
    [[nodiscard]] Examination run_managed(const Executable& program, const TestCase& test,
                                          const sandbox::Limits& limits) const;

    // Decides a wrong answer again, with any wording allowed where the solution prompts.
    void allow_for_prompts(const Executable& program, const TestCase& test, const sandbox::Limits& limits,
                           Examination& examination) const;

    Workbench& bench_;
    const Task& task_;
    const problems::Definition& definition_;
    std::optional<Checker> checker_;
    std::optional<Checker> second_checker_;
};

}  // namespace gavel::pipeline
