#include <algorithm>

#include "problems/grammar/infer/fitting.hpp"
#include "problems/grammar/infer/known_layout.hpp"
#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/inference.hpp"

namespace gavel::problems {
namespace grammar {
namespace {

// The finished grammar is tried on this much of the tests.
constexpr std::size_t checked_bytes = 1 << 20;

// The table has its ranges already.
Inference finish_inference(Table& table, const Corpus& corpus, const GivenBounds& bounds) {
    find_endings(table);
    find_relations(table);
    find_patterns(table);
    find_triples(table);
    find_lists(table);
    find_graphs(table);
    find_grids(table);
    find_limiting_fields(table);
    auto used_bounds = widen_bounds(table, bounds);
    const Grammar made = Grammar::parse(as_checktestdata(table));
    for (std::size_t bytes = 0; const std::string_view test : corpus.tests) {
        bytes += test.size();
        if (bytes <= checked_bytes && made.fault_in(test)) {
            throw bad_input("The grammar that was found does not accept every test.");
        }
    }
    return Inference{made, in_words(table), std::move(used_bounds)};
}

void require_values(std::optional<Table>& table) {
    if (!table || table->misfit() || table->fields().empty() ||
        std::ranges::any_of(table->fields(), [](const Node* field) { return field->places.empty(); })) {
        throw bad_input("The tests share no layout that a grammar could describe.");
    }
}

}  // namespace

Inference infer_rules(std::span<const Excerpt> excerpts, Layout layout, const GivenBounds& bounds) {
    Corpus corpus;
    for (const Excerpt& excerpt : excerpts) {
        corpus.text += excerpt.text;
        corpus.samples.push_back(excerpt.sample);
        corpus.origins.push_back(excerpt.test);
    }
    for (std::size_t at = 1; const Excerpt& excerpt : excerpts) {
        corpus.tests.push_back(std::string_view{corpus.text}.substr(at, excerpt.text.size()));
        at += excerpt.text.size();
    }
    layout.known = layout.blank_lines_count = true;
    std::optional<Table> table{std::in_place, corpus, layout};
    require_values(table);
    find_ranges(*table);
    allow_short_values(*table);
    return finish_inference(*table, corpus, bounds);
}

}  // namespace grammar

Inference infer_rules(std::span<const Grammar::Test> tests, const GivenBounds& bounds) {
    using namespace grammar;
    FittedTests fitted{tests};
    auto& table = fitted.table;
    require_values(table);
    find_ranges(*table);
    if (find_tags(*table)) {
        find_ranges(table.emplace(fitted.corpus, *fitted.layout));
    }
    return finish_inference(*table, fitted.corpus, bounds);
}

Grammar Grammar::infer(std::span<const Test> tests) {
    return infer_rules(tests, {}).grammar;
}

}  // namespace gavel::problems
