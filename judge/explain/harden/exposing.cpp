#include "judge/explain/harden/exposing.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <set>

#include "support/parallel.hpp"

namespace gavel::explain {
namespace {

// Made whatever the candidates need, so that there are large ones to choose from.
constexpr std::size_t fewest_generated_inputs = 9;
// A wrong verdict that students have seen matters more than a mutant.
constexpr int submission_weight = 4;

class ExposingSearch {
public:
    ExposingSearch(Oracle& oracle, std::vector<Candidate>& candidates, const ExposingPlan& plan)
        : inputs(plan.most_inputs),
          oracle_{oracle},
          runner_{oracle.runner()},
          candidates_{candidates},
          plan_{plan},
          makers_(plan.most_inputs) {
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            waiting_.emplace(TaskRunner::Duration{}, i);
        }
    }

    void run() {
        for_each_index(std::min(fewest_generated_inputs, inputs.size()), plan_.threads,
                       [&](std::size_t i) { input(i); });
        for_each_index(static_cast<std::size_t>(plan_.threads), plan_.threads, [&](std::size_t) {
            while (take_turn()) {
            }
        });
    }

    std::vector<std::optional<TestFiles>> inputs;

private:
    struct Maker {
        std::mutex mutex;
        bool done = false;
    };

    const std::optional<TestFiles>& input(std::size_t index) {
        const std::lock_guard lock{makers_[index].mutex};
        if (!makers_[index].done) {
            static constexpr std::array sizes{InputSize::small, InputSize::mixed, InputSize::large};
            inputs[index] = oracle_.new_test(plan_.seed + index, sizes.at(index % sizes.size()));
            makers_[index].done = true;
            ++made_;
        }
        return inputs[index];
    }

    bool exposes(const TestFiles& test, const Candidate& candidate) {
        if (candidate.source) {
            const Executable& program = *candidate.variant.program;
            return failed(runner_.examine(program, test)) && failed(runner_.examine(program, test));
        }
        // A failure by chance makes no test, but a run to the time limit is too costly to repeat.
        const VariantRun run = runner_.try_out(candidate.variant, test);
        return run.fails() &&
               (run.verdict == Verdict::time_limit || runner_.try_out(candidate.variant, test).fails()) &&
               runner_.try_out(candidate.original, test).verdict == Verdict::accepted;
    }

    // Whether the candidate wants another turn.
    bool try_next_input(Candidate& candidate) {
        if (!candidate.variant.program) {
            const auto compiled = variant_of(runner_.compile(candidate.source.value()));
            if (!compiled) {
                return false;
            }
            candidate.variant = *compiled;
        }
        if (const auto& test = input(candidate.inputs_passed); test && exposes(*test, candidate)) {
            candidate.exposed_by = candidate.inputs_passed;
            return false;
        }
        return ++candidate.inputs_passed < inputs.size();
    }

    bool take_turn() {
        std::unique_lock lock{mutex_};
        if (waiting_.empty()) {
            return false;
        }
        const auto [spent, index] = waiting_.extract(waiting_.begin()).value();
        lock.unlock();

        Candidate& candidate = candidates_[index];
        const TaskRunner::Duration start = runner_.elapsed();
        const bool again = try_next_input(candidate);

        lock.lock();
        if (again) {
            waiting_.emplace(spent + (runner_.elapsed() - start) / (candidate.source ? submission_weight : 1), index);
        }
        exposed_ += candidate.exposed_by ? 1 : 0;
        plan_.on_progress(made_, exposed_);
        return true;
    }

    Oracle& oracle_;
    TaskRunner& runner_;
    std::vector<Candidate>& candidates_;
    const ExposingPlan& plan_;
    std::vector<Maker> makers_;
    std::atomic<std::size_t> made_{0};
    std::mutex mutex_;
    std::set<std::pair<TaskRunner::Duration, std::size_t>> waiting_;  // By the time that each has had.
    std::size_t exposed_ = 0;
};

}  // namespace

std::vector<std::optional<TestFiles>> expose(Oracle& oracle, std::vector<Candidate>& candidates,
                                             const ExposingPlan& plan) {
    ExposingSearch search{oracle, candidates, plan};
    until_out_of_time([&] { search.run(); });
    return std::move(search.inputs);
}

}  // namespace gavel::explain
