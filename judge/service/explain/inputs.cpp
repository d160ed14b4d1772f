#include "judge/service/explain/inputs.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "judge/explain/task/oracle.hpp"
#include "judge/service/explain/explaining.hpp"
#include "judge/service/explain/grammars.hpp"
#include "judge/service/explain/task_facts.hpp"
#include "judge/service/problems/catalogue.hpp"

namespace gavel::service {
namespace {

constexpr int most_misses_in_a_row = 200;
// A grammar tries hundreds of times for each seed, so one that fails on a few will not succeed in time.
constexpr int most_barren_seeds_in_a_row = 5;

explain::InputSize size_named(std::string_view name) {
    using enum explain::InputSize;
    for (const auto size : {small, mixed, large}) {
        if (explain::name_of(size) == name) {
            return size;
        }
    }
    throw bad_input("The size is small, mixed or large.");
}

std::optional<std::string> usable_input(explain::Oracle& oracle, std::uint64_t seed, explain::InputSize size,
                                        bool for_tests) {
    if (for_tests && oracle.can_answer()) {
        const auto test = oracle.new_test(seed, size);
        return test ? std::optional{read_file(test->input)} : std::nullopt;
    }
    const auto input = oracle.format().generate(seed, size);
    return input && oracle.format().validity_of(oracle.runner().write(*input)) != explain::Validity::invalid
               ? input
               : std::nullopt;
}

}  // namespace

std::vector<std::string> generate_inputs(App& app, const Problem& problem, const InputOrder& order) {
    const explain::InputSize size = size_named(order.size);
    const auto task = task_of(app, problem.id);
    const auto facts = task_facts_of(app, problem.id, *task);
    explain::TaskRunner runner{idle_slots(app, {}), *task, explain::TaskRunner::Clock::working};
    explain::Oracle oracle{runner, *facts};
    if (runner.is_interactive()) {
        throw bad_input("The inputs of an interactive problem cannot be generated.");
    }
    if (!oracle.format().can_generate()) {
        std::ignore = grammar_of(app, *task);
    }
    runner.allow_until(app.settings.limits.explanation_time);
    std::vector<std::string> inputs;
    std::mt19937_64 further_seeds{order.seed};
    const auto make = [&] {
        int misses = 0;
        int barren = 0;
        for (std::uint64_t seed = order.seed; std::ssize(inputs) < order.count && misses < most_misses_in_a_row;
             seed = further_seeds()) {
            auto input = usable_input(oracle, seed, size, order.for_tests);
            barren = input || task->definition.generator || oracle.format().generate(seed, size) ? 0 : barren + 1;
            if (barren == most_barren_seeds_in_a_row) {
                return;
            }
            const bool fresh = input && !facts->is_hidden_test(*input) && !order.known.contains(hash_of(*input)) &&
                               std::ranges::count(inputs, *input) == 0;
            misses = fresh ? 0 : misses + 1;
            if (fresh) {
                inputs.push_back(std::move(*input));
            }
        }
    };
    try {
        explain::until_out_of_time(make);
    } catch (const pipeline::BrokenProblem& error) {
        throw bad_input("No input could be generated: {0}", error.cause);
    }
    if (inputs.empty()) {
        throw bad_input("No new input turned up that the validator and the solutions accept. Correct the grammar.");
    }
    return inputs;
}

std::vector<std::string> usable_as_tests(App& app, const Problem& problem, const std::vector<std::string>& inputs,
                                         int count) {
    const auto task = task_of(app, problem.id);
    const auto facts = task_facts_of(app, problem.id, *task);
    explain::TaskRunner runner{idle_slots(app, {}), *task, explain::TaskRunner::Clock::working};
    explain::Oracle oracle{runner, *facts};
    runner.allow_until(app.settings.limits.explanation_time);
    std::vector<std::string> usable;
    try {
        explain::until_out_of_time([&] {
            for (auto input = inputs.begin(); input != inputs.end() && std::ssize(usable) < count; ++input) {
                const auto test = facts->is_hidden_test(*input) ? std::nullopt : oracle.answered(*input);
                if (test && oracle.format().validity_of(*test) != explain::Validity::invalid &&
                    oracle.confirms(*test)) {
                    usable.push_back(*input);
                }
            }
        });
    } catch (const pipeline::BrokenProblem& error) {
        throw bad_input("No input could be generated: {0}", error.cause);
    }
    return usable;
}

}  // namespace gavel::service
