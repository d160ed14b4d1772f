#include "judge/service/problems/test_making.hpp"

#include <algorithm>
#include <random>

#include "judge/service/explain/inputs.hpp"
#include "judge/service/problems/catalogue.hpp"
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

}  // namespace

OrRefusal<std::vector<NewTest>> make_tests(App& app, const Problem& problem, const TestOrder& order,
                                           const std::filesystem::path& folder) {
    const auto counts = {order.small, order.edge, order.largest};
    if (std::ranges::min(counts) < 0 || std::ranges::max(counts) < 1 || std::ranges::max(counts) > most_made_tests) {
        return refuse(Refusal::Kind::invalid, "Ask for at least one test, and at most {0} of each kind.",
                      most_made_tests);
    }
    if (!task_of(app, problem.id)->definition.solver || problem.tests == 0) {
        return refuse(Refusal::Kind::conflict, "Save a solution and a test or two first.");
    }
    std::vector<NewTest> tests;
    std::optional<Refusal> failure;
    std::mt19937_64 seeds{order.seed};
    const auto inputs = [&](const std::string& size, int count) -> std::vector<std::string> {
        if (count == 0) {
            return {};
        }
        auto made = generate_inputs(app, problem, {.count = count, .seed = seeds(), .size = size});
        if (!made) {
            failure = made.error();
            return {};
        }
        return std::move(*made);
    };
    const auto add = [&](const std::string& kind, const std::vector<std::string>& made) {
        for (const std::string& input : made) {
            const auto file = folder / std::to_string(tests.size());
            write_file(file, input);
            tests.push_back({.label = kind, .input = file});
        }
    };
    std::vector<std::string> small = inputs("small", order.small + order.edge * candidates_for_an_edge);
    const std::vector<std::string> edges = take_edges(small, order.edge);
    small.resize(std::min(small.size(), static_cast<std::size_t>(order.small)));
    add("small", small);
    add("edge", edges);
    add("largest", inputs("large", order.largest));
    if (tests.empty()) {
        return failure.value();
    }
    return tests;
}

}  // namespace gavel::service
