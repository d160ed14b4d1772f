#include <algorithm>
#include <unordered_map>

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
    std::ranges::sort(tests, {}, [](const Grammar::Test& test) { return std::pair{test.input.size(), test.input}; });
    std::size_t bytes = 0;
    tests.erase(std::ranges::find_if(tests,
                                     [&](const Grammar::Test& test) {
                                         return (bytes += test.input.size() + 1) > Grammar::most_inferred;
                                     }),
                tests.end());
    // The views into it stay valid, since tidying adds at most a line end to each test.
    corpus.text.reserve(std::min(bytes, Grammar::most_inferred) + 64);
    std::unordered_map<std::string_view, std::size_t> known;
    for (const Grammar::Test& test : tests) {
        const std::string text = tidied(test.input);
        if (text.find('\0') != std::string::npos) {
            throw bad_input("A test is not plain text.");
        }
        if (const auto same = known.find(text); same != known.end()) {
            corpus.samples[same->second] = corpus.samples[same->second] || test.sample;
            continue;
        }
        corpus.text += text;
        corpus.tests.push_back(std::string_view{corpus.text}.substr(corpus.text.size() - text.size()));
        corpus.samples.push_back(test.sample);
        known.emplace(corpus.tests.back(), known.size());
    }
    if (corpus.text.size() <= 1) {
        throw bad_input("The tests have no input.");
    }
}

std::string described(Table& table) {
    find_relations(table);
    find_patterns(table);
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
            if ((bytes += test.size()) <= checked_bytes && made.fault_in(test)) {
                throw bad_input("The grammar that was found does not accept every test.");
            }
        }
        return made;
    });
}

}  // namespace gavel::problems
