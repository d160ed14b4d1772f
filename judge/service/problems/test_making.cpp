#include "judge/service/problems/test_making.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "judge/service/explain/grammars.hpp"
#include "judge/service/explain/inputs.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

constexpr int most_made_tests = 50;
constexpr int candidates_for_an_edge = 12;

// Removes and returns, by turns, the shortest input, and the one whose words are longest on average.
std::vector<std::string> take_edges(std::vector<std::string>& inputs, int count) {
    const auto word_length = [](const std::string& input) {
        return static_cast<double>(input.size()) / static_cast<double>(words_of(input).size() + 1);
    };
    std::vector<std::string> edges;
    while (std::ssize(edges) < count && !inputs.empty()) {
        const auto best = edges.size() % 2 == 0 ? std::ranges::min_element(inputs, {}, &std::string::size)
                                                : std::ranges::max_element(inputs, {}, word_length);
        edges.push_back(std::move(*best));
        inputs.erase(best);
    }
    return edges;
}

struct MadeInputs {
    std::vector<std::string> small, edge, largest;
};

class InputMaker {
public:
    InputMaker(App& app, const Problem& problem, const TestOrder& order)
        : app_{app}, problem_{problem}, order_{order}, seeds_{order.seed} {
        const ProblemState state = state_of(app, problem.id);
        for (const Test& test : state.task.tests) {
            known_.insert(test.input);
        }
        for (const HeldTest& held : state.held) {
            known_.insert(held.test.input);
        }
    }

    // An author's generator has sizes, but no bounds to aim at.
    MadeInputs from_generator() {
        MadeInputs made{.small = at_random("small", order_.small + order_.edge * candidates_for_an_edge)};
        made.edge = take_edges(made.small, order_.edge);
        made.small.resize(std::min(made.small.size(), static_cast<std::size_t>(order_.small)));
        made.largest = at_random("large", order_.largest);
        return made;
    }

    // From a grammar, or the rules of calls.
    template <typename Rules>
    MadeInputs from_rules(const Rules& grammar) {
        using Size = problems::Grammar::Size;
        using enum problems::Grammar::Values;
        MadeInputs made;
        if (order_.largest > 0) {
            made.largest = usable(1, {grammar.generate(seeds_(), Size::large, highest)});
            // Where nothing has a size, a large input is a random one.
            const auto length = [&](Size size) {
                return grammar.generate(order_.seed, size, lowest).value_or("").size();
            };
            if (length(Size::large) != length(Size::small)) {
                std::ranges::move(at_random("large", order_.largest - static_cast<int>(made.largest.size())),
                                  std::back_inserter(made.largest));
            }
        }
        std::vector<std::optional<std::string>> edges;
        const int candidates = order_.edge * candidates_for_an_edge;
        edges.reserve(candidates);
        for (int i = 0; i < candidates; ++i) {
            edges.push_back(grammar.generate(seeds_(), Size::small, i == 0 ? lowest : i == 1 ? highest : near_ends));
        }
        made.edge = usable(order_.edge, edges);
        made.small = at_random("small", order_.small);
        return made;
    }

    std::optional<Refusal> failure;

private:
    std::vector<std::string> at_random(const std::string& size, int count) {
        if (count == 0) {
            return {};
        }
        try {
            return noted(
                generate_inputs(app_, problem_, {.count = count, .seed = seeds_(), .size = size, .known = known_}));
        } catch (const Refused& error) {
            failure = error.refusal;
            return {};
        }
    }

    std::vector<std::string> usable(int count, const std::vector<std::optional<std::string>>& candidates) {
        std::vector<std::string> fresh;
        for (const auto& input : candidates) {
            if (input && !known_.contains(hash_of(*input)) && std::ranges::count(fresh, *input) == 0) {
                fresh.push_back(*input);
            }
        }
        return noted(usable_as_tests(app_, problem_, fresh, count));
    }

    std::vector<std::string> noted(std::vector<std::string> inputs) {
        for (const std::string& input : inputs) {
            known_.insert(hash_of(input));
        }
        return inputs;
    }

    App& app_;
    const Problem& problem_;
    const TestOrder& order_;
    std::mt19937_64 seeds_;
    std::set<Hash> known_;
};

}  // namespace

std::vector<NewTest> make_tests(App& app, const Problem& problem, const TestOrder& order,
                                const std::filesystem::path& folder) {
    const auto counts = {order.small, order.edge, order.largest};
    if (std::ranges::min(counts) < 0 || std::ranges::max(counts) < 1 || std::ranges::max(counts) > most_made_tests) {
        throw bad_input("Ask for at least one test, and at most {0} of each kind.", most_made_tests);
    }
    const auto task = task_of(app, problem.id);
    if (!task->definition.solver || task->tests.empty()) {
        throw Refused{refuse(Refusal::Kind::conflict, "Save a solution and a test or two first.")};
    }
    const bool has_generator = task->definition.generator.has_value();
    InputMaker maker{app, problem, order};
    const MadeInputs made = has_generator            ? maker.from_generator()
                            : task->definition.calls ? maker.from_rules(call_rules_of(app, *task))
                                                     : maker.from_rules(grammar_of(app, *task).grammar);
    std::vector<NewTest> tests;
    for (const auto& [kind, inputs] :
         {std::pair{"small", &made.small}, {"edge", &made.edge}, {"largest", &made.largest}}) {
        for (const std::string& input : *inputs) {
            const auto file = folder / std::to_string(tests.size());
            write_file(file, input);
            tests.push_back({.label = kind, .input = file, .from_inferred_rules = !has_generator});
        }
    }
    if (tests.empty() && maker.failure) {
        throw Refused{*maker.failure};
    }
    return tests;
}

}  // namespace gavel::service
