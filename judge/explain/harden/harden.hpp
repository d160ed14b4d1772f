// Measures a task's tests by the mutants that they kill, and finds the inputs that they lack.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "judge/explain/task/task_facts.hpp"
#include "judge/explain/task/task_runner.hpp"

namespace gavel::explain {

struct HardenProgress {
    enum class Stage { compiling, testing, searching };

    Stage stage = Stage::compiling;
    std::size_t done = 0;   // Solutions compiled, mutants tested or programs exposed.
    std::size_t total = 0;  // While searching, the inputs made so far.
};

struct HardenPlan {
    std::chrono::milliseconds budget{};
    int threads = 1;
    std::uint64_t seed = 0;
    std::vector<Source> submissions;                         // Accepted ones.
    std::function<void(const HardenProgress&)> on_progress;  // On any thread.
};

struct Survivor {
    std::string solution;
    int line = 0;
    std::string before;  // That line.
    std::string after;
    bool exposed = false;    // By a generated input. Otherwise it is possibly equivalent.
    std::size_t inputs = 0;  // How many generated inputs it passed.
};
BOOST_DESCRIBE_STRUCT(Survivor, (), (solution, line, before, after, exposed, inputs))

struct Proposal {
    enum class Reason { submission, mutant, largest, longest_answer };
    BOOST_DESCRIBE_NESTED_ENUM(Reason, submission, mutant, largest, longest_answer)

    Reason reason = Reason::mutant;
    std::string input;
    std::string answer;
};
BOOST_DESCRIBE_STRUCT(Proposal, (), (reason, input, answer))

struct Hardening {
    int killed = 0;
    int untried = 0;  // For lack of time.
    std::vector<Survivor> survivors;
    std::vector<std::size_t> wrongly_accepted;  // Indices into the plan's submissions.
    std::vector<Proposal> proposals;
    std::size_t inputs = 0;  // Generated; 0 also when the task has no right solution, or neither generator nor grammar.
    bool validated = true;   // Otherwise they are only modelled on the tests.
    bool out_of_time = false;  // While compiling, so some mutants were never made and are not even `untried`.

    [[nodiscard]] int mutants() const { return killed + static_cast<int>(survivors.size()); }
};
BOOST_DESCRIBE_STRUCT(Hardening, (),
                      (killed, untried, survivors, wrongly_accepted, proposals, inputs, validated, out_of_time))

// Throws BrokenProblem when one of the package's tools does not compile. The task must not be interactive.
[[nodiscard]] Hardening harden(const SlotLender& lender, const Task& task, const TaskFacts& facts,
                               const HardenPlan& plan);

}  // namespace gavel::explain
