// A file of calls. It is refused, or else reads back as it is printed, and its rules allow what they generate and
// shrink.
#include <cstdint>
#include <string_view>

#include "problems/calls/report.hpp"
#include "problems/calls/rules/call_rules.hpp"
#include "tests/fuzz/exercising.hpp"

namespace {

using gavel::problems::Grammar, gavel::tests::require;
using namespace gavel::problems::calls;

void exercise_rules(const std::vector<Test>& tests, std::uint64_t seed) {
    std::vector<std::string> inputs;
    std::vector<Grammar::Test> stored;
    inputs.reserve(tests.size());
    for (const Test& test : tests) {
        stored.push_back({inputs.emplace_back(written(test.lines)), stored.empty()});
    }
    const CallRules rules{stored, {}};
    std::ignore = rules.in_words();
    if (const auto input = rules.generate(seed, Grammar::Size::small)) {
        require(rules.allows(*input));
        int attempts = 0;
        std::ignore = rules.shrink(*input, [&](const std::string& candidate) {
            require(rules.allows(candidate));
            return ++attempts > 16     ? Grammar::Trial::stop
                   : attempts % 2 == 0 ? Grammar::Trial::fails
                                       : Grammar::Trial::passes;
        });
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    std::ignore = parse_report(text);
    if (const auto tests = gavel::unless_refused([&] { return parse_tests(text); })) {
        require(parse_tests(written(*tests)) == *tests);
        // Inference is far slower than parsing, and would leave that next to no runs.
        if (const std::uint64_t seed = std::hash<std::string_view>{}(text); seed % 8 == 0) {
            exercise_rules(*tests, seed);
        }
    }
    return 0;
}
