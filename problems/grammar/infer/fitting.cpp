#include "problems/grammar/infer/fitting.hpp"

#include <algorithm>
#include <map>

#include "problems/grammar/language/reader.hpp"
#include "support/strings.hpp"

namespace gavel::problems::grammar {
namespace {

// The layout is sought in the smallest tests, and then in each that it does not fit.
constexpr std::size_t searched_bytes = 64 << 10, searched_tests = 24, most_searches = 8;
// A multiple of every length that the body of a loop can have, so that an excerpt lacks only whole rounds.
constexpr std::size_t lines_of_an_excerpt = 60;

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

// Its first and last lines.
std::string excerpt_of(std::string_view test) {
    const std::vector<std::string_view> lines = lines_of(test);
    std::string excerpt;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (i < lines_of_an_excerpt || lines.size() - i <= lines_of_an_excerpt + lines.size() % lines_of_an_excerpt) {
            excerpt.append(lines[i]) += '\n';
        }
    }
    return excerpt;
}

// In long tests almost any number could count the lines after it, and trying those uses up the search. Cases that
// nothing counts show as well in excerpts.
std::optional<Layout> layout_of(const std::vector<std::string_view>& tests) {
    if (auto layout = find_layout(tests)) {
        return layout;
    }
    std::vector<std::string> excerpts;
    std::ranges::transform(tests, std::back_inserter(excerpts), excerpt_of);
    const std::vector<std::string_view> views{excerpts.begin(), excerpts.end()};
    return views == tests ? std::nullopt : find_layout(views);
}

}  // namespace

FittedTests::FittedTests(std::span<const Grammar::Test> tests) {
    fill_corpus(corpus, {tests.begin(), tests.end()});
    std::vector<std::string_view> searched;
    for (std::size_t bytes = 0; const std::string_view test : corpus.tests) {
        if (searched.size() < 2 || (searched.size() < searched_tests && bytes + test.size() <= searched_bytes)) {
            searched.push_back(test);
            bytes += test.size();
        }
    }
    for (std::size_t search = 0; search < most_searches && (layout = layout_of(searched)); ++search) {
        const auto misfit = table.emplace(corpus, *layout).misfit();
        if (!misfit) {
            return;
        }
        if (std::ranges::count(searched, corpus.tests[*misfit]) > 0) {
            break;
        }
        searched.push_back(corpus.tests[*misfit]);
    }
    table.reset();
    layout.reset();
}

}  // namespace gavel::problems::grammar
