#include "judge/pipeline/harden/census.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "support/parallel.hpp"

namespace gavel::pipeline {
namespace {

using std::chrono::milliseconds;

// A mutant that takes this many times as long as its original, and this much more, is taken to be in a loop.
constexpr int looping_factor = 5;
constexpr milliseconds looping_margin{100};
// Rough costs, which only decide the order of the work.
constexpr milliseconds cost_of_a_run{3};
constexpr milliseconds cost_of_compiling{1000};

// What one subject's mutants have met on the tests so far.
struct Record {
    std::vector<milliseconds> times;  // Of the original; empty when it fails.
    std::vector<std::atomic<int>> kills;

    [[nodiscard]] milliseconds cost(std::size_t test) const { return times[test] + cost_of_a_run; }
};

class Census {
public:
    Census(Lab& lab, const std::vector<Subject>& subjects) : lab_{lab}, subjects_{subjects}, records_(subjects.size()) {
        for (std::size_t i = 0; i < subjects.size(); ++i) {
            const Subject& subject = subjects[i];
            for (std::size_t number = 1; const Mutation& mutation : subject.shared) {
                mutants.push_back({&subject, &mutation, {subject.original.program, number++}});
            }
            for (const Mutation& mutation : subject.alone) {
                mutants.push_back({&subject, &mutation});
            }
            records_[i].kills = std::vector<std::atomic<int>>(lab.task().tests.size());
        }
    }

    void run(int threads, const std::function<void(std::size_t, std::size_t)>& on_progress) {
        for (const Test& test : lab_.task().tests) {
            tests_.push_back(lab_.load(test));
        }
        for_each_index(subjects_.size(), threads, [&](std::size_t i) { time_original(i); });
        std::erase_if(mutants, [&](const Mutant& mutant) { return record_of(mutant).times.empty(); });
        std::ranges::sort(mutants, {}, [&](const Mutant& mutant) {
            const auto& times = record_of(mutant).times;
            // Most mutants die early, so a quarter of the whole suite is their usual cost.
            return std::accumulate(times.begin(), times.end(), milliseconds{}) / 4 +
                   (mutant.variant.program ? milliseconds{} : cost_of_compiling);
        });
        std::atomic<std::size_t> done{0};
        for_each_index(mutants.size(), threads, [&](std::size_t i) {
            mutants[i].fate = decide(mutants[i]);
            on_progress(++done, mutants.size());
        });
    }

    std::vector<Mutant> mutants;

private:
    Record& record_of(const Mutant& mutant) {
        return records_[static_cast<std::size_t>(mutant.subject - subjects_.data())];
    }

    void time_original(std::size_t subject) {
        std::vector<milliseconds> times;
        for (const Specimen& test : tests_) {
            // Choosing among mutants at run time slows it down.
            const VariantRun run =
                lab_.try_out(subjects_[subject].original, test, 3 * lab_.task().definition.time_limit.value());
            if (run.verdict != Verdict::accepted) {
                return;
            }
            times.push_back(run.time);
        }
        records_[subject].times = std::move(times);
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

    Mutant::Fate decide(Mutant& mutant) {
        if (!mutant.variant.program) {
            const auto variant = compile_alone(lab_, *mutant.subject, *mutant.mutation);
            if (!variant) {
                return Mutant::Fate::stillborn;
            }
            mutant.variant = *variant;
        }
        Record& record = record_of(mutant);
        for (const std::size_t test : order_of_tests(record)) {
            const milliseconds limit = looping_factor * record.times[test] + looping_margin;
            if (lab_.try_out(mutant.variant, tests_[test], limit).fails()) {
                ++record.kills[test];
                mutant.variant = {};
                return Mutant::Fate::killed;
            }
        }
        return Mutant::Fate::survived;
    }

    Lab& lab_;
    const std::vector<Subject>& subjects_;
    std::vector<Record> records_;
    std::vector<Specimen> tests_;
};

}  // namespace

std::vector<Mutant> try_mutants(Lab& lab, const std::vector<Subject>& subjects, int threads,
                                const std::function<void(std::size_t, std::size_t)>& on_progress) {
    Census census{lab, subjects};
    until_out_of_time([&] { census.run(threads, on_progress); });
    return std::move(census.mutants);
}

}  // namespace gavel::pipeline
