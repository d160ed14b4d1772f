// Says what the right answer to a new input is, and whether that answer can be trusted.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/explain/task/input_format.hpp"
#include "judge/explain/task/instruments.hpp"
#include "judge/explain/task/reading.hpp"
#include "judge/explain/task/step_counts.hpp"
#include "judge/explain/task/vote.hpp"

namespace gavel::explain {

// Of the solution's reading and step counts on an input to what those on the tests have in common.
// `unknown`: the input is too much for it while it counts.
enum class Likeness { unlike, unknown, like };

// The reference solution and the accepted ones that can run here, in the order of the quickest languages.
[[nodiscard]] std::vector<const problems::Program*> right_solutions(const Task& task,
                                                                    const std::vector<config::Language>& languages);

// A solution that fails the task's own tests, as one written for Python 2 may, is left out.
// Thread-safe, as far as its runner is.
class Oracle {
public:
    Oracle(TaskRunner& runner, const TaskFacts& facts, Voting voting = {})
        : runner_{runner},
          facts_{facts},
          voting_{std::move(voting)},
          format_{facts.calls ? call_format(facts) : text_format(runner, facts)} {}

    [[nodiscard]] TaskRunner& runner() const { return runner_; }
    [[nodiscard]] const TaskFacts& facts() const { return facts_; }
    [[nodiscard]] InputFormat& format() const { return *format_; }

    [[nodiscard]] bool can_answer();
    // With the first solution's answer, unless that crashes, runs out of time or is silent. `like` is as for write().
    [[nodiscard]] std::optional<TestFiles> answered(std::string_view input, const TestFiles* like = nullptr);
    // What the first solution prints for each, found with few starts of its runtime. They are for no one's eyes.
    [[nodiscard]] std::vector<ResultCache::Value> likely_answers(std::span<const std::string> inputs);
    // Whether the first solution is clean under sanitizers, another agrees if there is one, and none disagrees.
    [[nodiscard]] bool confirms(const TestFiles& test);
    // Generated, not invalid, answered and confirmed; or nothing.
    [[nodiscard]] std::optional<TestFiles> new_test(std::uint64_t seed, InputSize size);
    // Whether the answer hangs on a tie that the tests leave open: the solution passes them all with `<` for `<=` or
    // the like, and then answers otherwise here, or crashes.
    [[nodiscard]] bool is_tie(const TestFiles& test);
    [[nodiscard]] Likeness likeness_of(const TestFiles& test);
    // Of the first solution's run, without steps. Empty when it cannot be recorded, or does not end well in time.
    [[nodiscard]] std::optional<Recording> summary_on(const TestFiles& test,
                                                      std::optional<std::chrono::milliseconds> time);
    [[nodiscard]] bool is_disputed(const TestFiles& test) {
        return explain::is_disputed(runner_, facts_, voting_, test);
    }

private:
    // One way to get an answer. Its name is unique within the task.
    struct Solver {
        std::string name;
        Variant variant;
    };

    // Those on which the instrumented solution ends soon, and its step counts on each.
    struct QuickTests {
        std::vector<const Test*> tests;
        std::vector<StepCounts> counts;
        ReadingFaults reading;  // On any of them.
    };

    [[nodiscard]] std::optional<Solver> solver_for(std::size_t solution);
    [[nodiscard]] ResultCache::Value answer_to(const TestFiles& test);
    // Of the first solution.
    [[nodiscard]] const Instruments& instruments();
    [[nodiscard]] const QuickTests& quick_tests();
    [[nodiscard]] bool survives_tests(const Variant& tie);
    [[nodiscard]] bool passes_tests(const Solver& solver);

    TaskRunner& runner_;
    const TaskFacts& facts_;
    Voting voting_;
    std::unique_ptr<InputFormat> format_;
    std::mutex mutex_;
    std::optional<std::vector<const problems::Program*>> solutions_;  // From the first that passes the tests.
    std::optional<Solver> first_;
    std::optional<Instruments> instruments_;
    std::once_flag counted_;
    QuickTests quick_tests_;
};

}  // namespace gavel::explain
