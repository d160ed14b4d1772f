#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>
#include <sstream>

#include "tests/grammar/examples.hpp"

namespace gavel::problems {
namespace {

using enum Grammar::Size;
using enum Grammar::Trial;

std::vector<long long> numbers_in(const std::string& input) {
    std::istringstream words{input};
    return {std::istream_iterator<long long>{words}, {}};
}

std::string shrunk(const Grammar& grammar, const std::string& input,
                   bool (*is_failing)(const std::vector<long long>&)) {
    return grammar.shrink(
        input, [&](const std::string& candidate) { return is_failing(numbers_in(candidate)) ? fails : passes; });
}

RC_GTEST_PROP(Grammar, AcceptsWhatItGeneratesAndShrinks, (std::uint64_t seed, bool is_small)) {
    const Grammar grammar = parsed(*rc::gen::elementOf(written_grammars));
    const auto input = grammar.generate(seed, is_small ? small : mixed);
    RC_ASSERT(input && accepts(grammar, *input));
    RC_ASSERT(parsed(grammar.text()).generate(seed, is_small ? small : mixed) == input);

    std::set<std::string> offered;
    std::string last_failing = *input;
    const std::string result = grammar.shrink(*input, [&](const std::string& candidate) {
        RC_ASSERT(accepts(grammar, candidate));
        RC_ASSERT(candidate.size() <= last_failing.size() && offered.insert(candidate).second);
        const bool failing = (std::hash<std::string>{}(candidate) ^ seed) % 3 == 0;
        last_failing = failing ? candidate : last_failing;
        return failing ? fails : offered.size() < 40 ? passes : stop;
    });
    RC_ASSERT(result == last_failing);
}

TEST(Generation, MakesLargeInputsThatKeepTheRules) {
    for (const std::string_view text : written_grammars) {
        const auto input = parsed(text).generate(7, large);
        EXPECT_TRUE(input && accepts(parsed(text), *input)) << text;
    }
    EXPECT_EQ(numbers_in(*parsed(written_grammars[2]).generate(1, large)).size(), 501);
    EXPECT_EQ(numbers_in(*parsed(written_grammars[7]).generate(1, large)).size(), 599);
}

TEST(Generation, MakesSmallInputsThatVaryAndReachTheExtremes) {
    const Grammar grammar = parsed("INT(1, 10^5, n) NEWLINE REP(n, SPACE) INT(-10^9, 10^9) END NEWLINE");
    std::set<std::string> inputs;
    std::set<long long> values;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const std::string input = grammar.generate(seed, small).value();
        const auto numbers = numbers_in(input);
        EXPECT_LE(numbers[0], 9);
        values.insert(numbers.begin() + 1, numbers.end());
        inputs.insert(input);
    }
    EXPECT_GT(inputs.size(), 150);
    EXPECT_THAT(values, testing::IsSupersetOf({-1'000'000'000, -1, 0, 1, 1'000'000'000}));
}

TEST(Generation, KeepsWithinAGenerateComment) {
    const Grammar grammar = parsed("INT(1, 1000) # generate INT(10, 20)\nNEWLINE");
    EXPECT_TRUE(accepts(grammar, "1000\n"));
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        EXPECT_THAT(numbers_in(*grammar.generate(seed, mixed))[0], testing::AllOf(testing::Ge(10), testing::Le(20)));
    }
    EXPECT_EQ(shrunk(grammar, "19\n", [](const auto&) { return true; }), "10\n");
}

TEST(Generation, TellsAGrammarThatIsTooSlowFromOneThatIsNot) {
    std::string optional_letters;
    while (optional_letters.size() < 60'000) {
        optional_letters += "a?";
    }
    EXPECT_TRUE(parsed("REGEX(\"" + optional_letters + "\") NEWLINE").is_too_slow());
    for (const std::string_view text : written_grammars) {
        EXPECT_FALSE(parsed(text).is_too_slow()) << text;
    }
}

TEST(Shrinking, DropsRowsAndLowersTheirCount) {
    const auto has_negative = [](const std::vector<long long>& numbers) { return std::ranges::min(numbers) < 0; };
    EXPECT_EQ(shrunk(parsed(written_grammars[1]), "6\r\n500 31 -977 4 -12 88 \r\n", has_negative), "1\n-1\n");
    const auto has_nine = [](const std::vector<long long>& numbers) { return std::ranges::count(numbers, 9) > 0; };
    EXPECT_EQ(shrunk(parsed(written_grammars[4]), "2\n1 2\n3 4\n2 3\n1 2 3\n4 9 6\n", has_nine), "1\n1 1\n9\n");
}

TEST(Shrinking, RenumbersVertices) {
    const auto has_fork = [](const std::vector<long long>& numbers) {
        const auto ends = std::span{numbers}.subspan(1);
        return std::ranges::any_of(ends, [&](long long vertex) { return std::ranges::count(ends, vertex) >= 3; });
    };
    EXPECT_EQ(
        numbers_in(shrunk(parsed(written_grammars[7]), "9\n9 1\n7 2\n8 7\n3 7\n8 9\n4 3\n5 4\n6 2\n", has_fork))[0], 4);
    const auto is_unsorted = [](const std::vector<long long>& numbers) {
        return !std::is_sorted(numbers.begin() + 1, numbers.end());
    };
    EXPECT_EQ(shrunk(parsed(written_grammars[2]), "6\n1 2 6 3 4 5\n", is_unsorted), "2\n2 1\n");
}

TEST(Shrinking, FindsTheLeastSizeThatFailsInFewAttempts) {
    const Grammar grammar = parsed("INT(1, 1000, n) NEWLINE REP(n, SPACE) INT(0, 99) END NEWLINE");
    int attempts = 0;
    const std::string result = grammar.shrink(*grammar.generate(3, large), [&](const std::string& candidate) {
        ++attempts;
        return numbers_in(candidate)[0] > 500 ? fails : passes;
    });
    EXPECT_EQ(grammar.describe(result)->english(), "n = 501, every value is 0");
    EXPECT_LT(attempts, 150);
}

TEST(Shrinking, LeavesAnInvalidInputAlone) {
    EXPECT_EQ(shrunk(parsed(written_grammars[1]), "3\n1 2\n", [](const auto&) { return true; }), "3\n1 2\n");
}

TEST(Description, PutsAnInputIntoWords) {
    const Grammar grammar =
        parsed(R"(INT(1, 9, n) NEWLINE REP(n) INT(0, 99, a) SPACE INT(0, 99, b) NEWLINE END REGEX("[a-z]+", s))");
    EXPECT_EQ(grammar.describe("3\n1 7\n2 0\n3 50\n" + std::string(40, 'z'))->english(),
              "n = 3, a rises from 1 to 3, every b is between 0 and 50, s has 40 characters, all of them z");
    EXPECT_FALSE(grammar.describe("3\n"));
}

}  // namespace
}  // namespace gavel::problems
