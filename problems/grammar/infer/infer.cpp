#include <algorithm>
#include <map>

#include "problems/grammar/grammar.hpp"
#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/reader.hpp"

namespace gavel::problems {
namespace grammar {
namespace {

// The layout is sought in the smallest tests, and then in each that it does not fit.
constexpr std::size_t searched_bytes = 64 << 10, searched_tests = 24, most_searches = 8;
// The finished grammar is tried on this much of the tests.
constexpr std::size_t checked_bytes = 1 << 20;

Refused no_layout() {
    return bad_input("The tests share no layout that a grammar could describe.");
}

// The distinct tests, shortest first.
void fill_corpus(Corpus& corpus, std::vector<Grammar::Test> tests) {
    std::ranges::sort(tests, {}, [](const Grammar::Test& test) { return test.input.size(); });
    std::map<std::pair<std::size_t, std::string>, bool> samples;
    std::size_t bytes = 0;
    for (auto test = tests.begin(); test != tests.end() && bytes + test->input.size() <= Grammar::most_inferred;
         ++test) {
        bytes += test->input.size() + 1;
        std::string text = tidied(test->input);
        if (text.find('\0') != std::string::npos) {
            throw bad_input("A test is not plain text.");
        }
        const std::size_t size = text.size();
        samples[{size, std::move(text)}] |= test->sample;
    }
    // So the views stay valid.
    corpus.text.reserve(bytes + 64);
    for (; !samples.empty(); samples.erase(samples.begin())) {
        const auto& [size, text] = samples.begin()->first;
        corpus.text += text;
        corpus.tests.push_back(std::string_view{corpus.text}.substr(corpus.text.size() - size));
        corpus.samples.push_back(samples.begin()->second);
    }
    if (corpus.text.size() <= 1) {
        throw bad_input("The tests have no input.");
    }
}

std::string described(Table& table) {
    find_endings(table);
    find_relations(table);
    find_patterns(table);
    find_triples(table);
    find_lists(table);
    find_graphs(table);
    find_grids(table);
    return as_checktestdata(table);
}

std::string inferred_text(const Corpus& corpus) {
    std::vector<std::string_view> searched;
    for (std::size_t bytes = 0; const std::string_view test : corpus.tests) {
        if (searched.size() < 2 || (searched.size() < searched_tests && bytes + test.size() <= searched_bytes)) {
            searched.push_back(test);
            bytes += test.size();
        }
    }
    for (std::size_t search = 0; search < most_searches; ++search) {
        auto layout = find_layout(searched);
        if (!layout) {
            break;
        }
        std::optional<Table> table{std::in_place, corpus, *layout};
        if (const auto misfit = table->misfit()) {
            searched.push_back(corpus.tests[*misfit]);
            continue;
        }
        if (table->fields().empty() ||
            std::ranges::any_of(table->fields(), [](const Node* field) { return field->places.empty(); })) {
            break;
        }
        find_ranges(*table);
        if (find_tags(*table)) {
            find_ranges(table.emplace(corpus, *layout));
        }
        return described(*table);
    }
    throw no_layout();
}

}  // namespace
}  // namespace grammar

OrRefusal<Grammar> Grammar::infer(std::span<const Test> tests) {
    using namespace grammar;
    return refusing([&] {
        Corpus corpus;
        fill_corpus(corpus, {tests.begin(), tests.end()});
        Grammar made = parse(inferred_text(corpus)).value();
        for (std::size_t bytes = 0; const std::string_view test : corpus.tests) {
            bytes += test.size();
            if (bytes <= checked_bytes && made.fault_in(test)) {
                throw bad_input("The grammar that was found does not accept every test.");
            }
        }
        return made;
    });
}

}  // namespace gavel::problems
