#include "judge/pipeline/harden/hunt.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <set>

#include "support/parallel.hpp"

namespace gavel::pipeline {
namespace {

// Made whatever the suspects need, so that there are large ones to choose from.
constexpr std::size_t fewest_hunt_inputs = 9;
// A wrong verdict that students have seen matters more than a mutant.
constexpr int submission_weight = 4;

class Hunt {
public:
    Hunt(Oracle& oracle, std::vector<Suspect>& suspects, const HuntPlan& plan)
        : inputs(plan.most_inputs),
          oracle_{oracle},
          lab_{oracle.lab()},
          suspects_{suspects},
          plan_{plan},
          makers_(plan.most_inputs) {
        for (std::size_t i = 0; i < suspects.size(); ++i) {
            waiting_.emplace(Lab::Duration{}, i);
        }
    }

    void run() {
        for_each_index(std::min(fewest_hunt_inputs, inputs.size()), plan_.threads, [&](std::size_t i) { input(i); });
        for_each_index(static_cast<std::size_t>(plan_.threads), plan_.threads, [&](std::size_t) {
            while (take_turn()) {
            }
        });
    }

    std::vector<std::optional<Specimen>> inputs;

private:
    struct Maker {
        std::mutex mutex;
        bool done = false;
    };

    const std::optional<Specimen>& input(std::size_t index) {
        const std::lock_guard lock{makers_[index].mutex};
        if (!makers_[index].done) {
            static constexpr std::array sizes{InputSize::small, InputSize::mixed, InputSize::large};
            inputs[index] = oracle_.new_test(plan_.seed + index, sizes.at(index % sizes.size()));
            makers_[index].done = true;
            ++made_;
        }
        return inputs[index];
    }

    bool exposes(const Specimen& specimen, const Suspect& suspect) {
        if (suspect.source) {
            const Executable& program = *suspect.variant.program;
            return failed(lab_.examine(program, specimen)) && failed(lab_.examine(program, specimen));
        }
        // A failure by chance makes no test, but a run to the time limit is too costly to repeat.
        const VariantRun run = lab_.try_out(suspect.variant, specimen);
        return run.fails() && (run.verdict == Verdict::time_limit || lab_.try_out(suspect.variant, specimen).fails()) &&
               lab_.try_out(suspect.original, specimen).verdict == Verdict::accepted;
    }

    // Whether the suspect wants another turn.
    bool try_next_input(Suspect& suspect) {
        if (!suspect.variant.program) {
            Build build = lab_.compile(suspect.source.value());
            if (!build.executable) {
                return false;
            }
            suspect.variant.program = std::make_shared<Executable>(std::move(*build.executable));
        }
        if (const auto& specimen = input(suspect.inputs_passed); specimen && exposes(*specimen, suspect)) {
            suspect.exposed_by = suspect.inputs_passed;
            return false;
        }
        return ++suspect.inputs_passed < inputs.size();
    }

    bool take_turn() {
        std::unique_lock lock{mutex_};
        if (waiting_.empty()) {
            return false;
        }
        const auto [spent, index] = waiting_.extract(waiting_.begin()).value();
        lock.unlock();

        Suspect& suspect = suspects_[index];
        const Lab::Duration start = lab_.elapsed();
        const bool again = try_next_input(suspect);

        lock.lock();
        if (again) {
            waiting_.emplace(spent + (lab_.elapsed() - start) / (suspect.source ? submission_weight : 1), index);
        }
        exposed_ += suspect.exposed_by ? 1 : 0;
        plan_.on_progress(made_, exposed_);
        return true;
    }

    Oracle& oracle_;
    Lab& lab_;
    std::vector<Suspect>& suspects_;
    const HuntPlan& plan_;
    std::vector<Maker> makers_;
    std::atomic<std::size_t> made_{0};
    std::mutex mutex_;
    std::set<std::pair<Lab::Duration, std::size_t>> waiting_;  // By the time that each has had.
    std::size_t exposed_ = 0;
};

}  // namespace

std::vector<std::optional<Specimen>> hunt(Oracle& oracle, std::vector<Suspect>& suspects, const HuntPlan& plan) {
    Hunt chase{oracle, suspects, plan};
    until_out_of_time([&] { chase.run(); });
    return std::move(chase.inputs);
}

}  // namespace gavel::pipeline
