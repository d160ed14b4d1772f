#include "judge/explain/harden/mutant_testing.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "support/parallel.hpp"

namespace gavel::explain {
namespace {

using std::chrono::milliseconds;

// A mutant that takes this many times as long as its original, and this much more, is taken to be in a loop.
constexpr int looping_factor = 5;
constexpr milliseconds looping_margin{100};
// Rough costs, which only decide the order of the work.
constexpr milliseconds cost_of_a_run{3};
constexpr milliseconds cost_of_compiling{1000};

// What one solution's mutants have met on the tests so far.
struct Record {
    std::vector<milliseconds> times;  // Of the original; empty when it fails.
    std::vector<std::atomic<int>> kills;

    [[nodiscard]] milliseconds cost(std::size_t test) const { return times[test] + cost_of_a_run; }
};

class MutantTester {
public:
    MutantTester(TaskRunner& runner, const std::vector<MutatedSolution>& solutions)
        : runner_{runner}, solutions_{solutions}, records_(solutions.size()) {
        for (std::size_t i = 0; i < solutions.size(); ++i) {
            const MutatedSolution& solution = solutions[i];
            for (std::size_t number = 1; const Mutation& mutation : solution.shared) {
                mutants.push_back({&solution, &mutation, {solution.original.program, number++}});
            }
            for (const Mutation& mutation : solution.alone) {
                mutants.push_back({&solution, &mutation});
            }
            records_[i].kills = std::vector<std::atomic<int>>(runner.task().tests.size());
        }
    }

    void run(int threads, const std::function<void(std::size_t, std::size_t)>& on_progress) {
        for (const Test& test : runner_.task().tests) {
            tests_.push_back(runner_.load(test));
        }
        for_each_index(solutions_.size(), threads, [&](std::size_t i) { time_original(i); });
        std::erase_if(mutants, [&](const Mutant& mutant) { return record_of(mutant).times.empty(); });
        std::ranges::sort(mutants, {}, [&](const Mutant& mutant) {
            const auto& times = record_of(mutant).times;
            // Most mutants die early, so a quarter of the whole suite is their usual cost.
            return std::accumulate(times.begin(), times.end(), milliseconds{}) / 4 +
                   (mutant.variant.program ? milliseconds{} : cost_of_compiling);
        });
        std::atomic<std::size_t> done{0};
        for_each_index(mutants.size(), threads, [&](std::size_t i) {
            mutants[i].outcome = decide(mutants[i]);
            on_progress(++done, mutants.size());
        });
    }

    std::vector<Mutant> mutants;

private:
    Record& record_of(const Mutant& mutant) {
        return records_[static_cast<std::size_t>(mutant.solution - solutions_.data())];
    }

    void time_original(std::size_t solution) {
        std::vector<milliseconds> times;
        for (const TestFiles& test : tests_) {
            // Choosing among mutants at run time slows it down.
            const VariantRun run =
                runner_.try_out(solutions_[solution].original, test, 3 * runner_.task().definition.time_limit.value());
            if (run.verdict != Verdict::accepted) {
                return;
            }
            times.push_back(run.time);
        }
        records_[solution].times = std::move(times);
    }

    // The tests that have killed most for their cost come first.
    [[nodiscard]] std::vector<std::size_t> order_of_tests(const Record& record) const {
        std::vector<milliseconds> prices;
        std::vector<std::size_t> order;
        for (std::size_t test = 0; test < tests_.size(); ++test) {
            prices.push_back(1000 * record.cost(test) / (1 + record.kills[test]));
            order.push_back(test);
        }
        std::ranges::sort(order, {}, [&](std::size_t test) { return prices[test]; });
        return order;
    }

    Mutant::Outcome decide(Mutant& mutant) {
        if (!mutant.variant.program) {
            const auto variant = compile_alone(runner_, *mutant.solution, *mutant.mutation);
            if (!variant) {
                return Mutant::Outcome::does_not_compile;
            }
            mutant.variant = *variant;
        }
        Record& record = record_of(mutant);
        for (const std::size_t test : order_of_tests(record)) {
            const milliseconds limit = looping_factor * record.times[test] + looping_margin;
            if (runner_.try_out(mutant.variant, tests_[test], limit).fails()) {
                ++record.kills[test];
                mutant.variant = {};
                return Mutant::Outcome::killed;
            }
        }
        return Mutant::Outcome::survived;
    }

    TaskRunner& runner_;
    const std::vector<MutatedSolution>& solutions_;
    std::vector<Record> records_;
    std::vector<TestFiles> tests_;
};

}  // namespace

std::vector<Mutant> try_mutants(TaskRunner& runner, const std::vector<MutatedSolution>& solutions, int threads,
                                const std::function<void(std::size_t, std::size_t)>& on_progress) {
    MutantTester tester{runner, solutions};
    until_out_of_time([&] { tester.run(threads, on_progress); });
    return std::move(tester.mutants);
}

}  // namespace gavel::explain
