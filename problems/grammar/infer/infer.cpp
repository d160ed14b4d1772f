#include <algorithm>

#include "problems/grammar/infer/fitting.hpp"
#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/inference.hpp"

namespace gavel::problems {
namespace grammar {
namespace {

// The finished grammar is tried on this much of the tests.
constexpr std::size_t checked_bytes = 1 << 20;

void find_facts(FittedTests& fitted) {
    auto& table = fitted.table;
    if (!table || table->fields().empty() ||
        std::ranges::any_of(table->fields(), [](const Node* field) { return field->places.empty(); })) {
        throw bad_input("The tests share no layout that a grammar could describe.");
    }
    find_ranges(*table);
    if (find_tags(*table)) {
        find_ranges(table.emplace(fitted.corpus, *fitted.layout));
    }
    find_endings(*table);
    find_relations(*table);
    find_patterns(*table);
    find_triples(*table);
    find_lists(*table);
    find_graphs(*table);
    find_grids(*table);
    find_limiting_fields(*table);
}

}  // namespace
}  // namespace grammar

Inference infer_rules(std::span<const Grammar::Test> tests, const GivenBounds& bounds) {
    using namespace grammar;
    FittedTests fitted{tests};
    find_facts(fitted);
    Table& table = *fitted.table;
    auto used_bounds = widen_bounds(table, bounds);
    const Grammar made = Grammar::parse(as_checktestdata(table));
    for (std::size_t bytes = 0; const std::string_view test : fitted.corpus.tests) {
        bytes += test.size();
        if (bytes <= checked_bytes && made.fault_in(test)) {
            throw bad_input("The grammar that was found does not accept every test.");
        }
    }
    return Inference{made, in_words(table), std::move(used_bounds)};
}

Grammar Grammar::infer(std::span<const Test> tests) {
    return infer_rules(tests, {}).grammar;
}

}  // namespace gavel::problems
