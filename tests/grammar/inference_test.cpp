#include "problems/grammar/inference.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <random>
#include <sstream>

#include "tests/grammar/examples.hpp"

namespace gavel::problems {
namespace {

// In these, | stands for the end of a line.
std::vector<std::string> with_lines(std::vector<std::string> inputs) {
    for (std::string& input : inputs) {
        std::ranges::replace(input += '|', '|', '\n');
    }
    return inputs;
}

struct Exercise {
    std::string_view kind;
    std::vector<std::string> tests, valid, invalid;
};

const std::vector<Exercise> exercises{
    {"scalars", {"1 2", "-50 70", "900 -3"}, {"-1 -1", "5 5"}, {"901 1", "1 -4", "1", "1 2 3"}},
    {"an array", {"3|4 1 4", "1|9", "5|2 2 70 1 8"}, {"2|70 1"}, {"2|1", "6|1 1 1 1 1 1", "1|0"}},
    {"a column", {"2|7|7", "4|1|90|3|2", "1|5"}, {"3|2|2|1"}, {"2|1", "2|1 2"}},
    {"an empty list", {"2|8 8", "0", "0|", "3|1 50 2"}, {"0", "1|4"}, {"1"}},
    {"a matrix", {"2 3|1 2 3|4 55 6", "1 1|7", "3 2|3 3|20 1|8 2"}, {"1 2|9 9"}, {"2 1|1 2", "1 2|1|2"}},
    {"a triangle", {"3|7|3 8|8 1 8", "1|5", "4|1|2 2|9 4 5|6 7 1 9"}, {"2|1|2 3"}, {"2|1 2|3 4"}},
    {"rows with their own sizes", {"2|1 50|3 9 70 9", "3|2 4 4|1 8|2 6 1", "1|1 3"}, {"1|2 7 7"}, {"1|2 7"}},
    {"cases by a count", {"2|2|5 6|1|70", "1|3|9 9 1", "3|1|4|2|8 3|1|2"}, {"1|1|5"}, {"2|1|5"}},
    {"a long first case", {"2|4|5|6|5|9|1|70", "1|2|9|1", "3|5|1|4|8|3|3|1|2|1|7"}, {"1|1|5"}, {"2|1|5"}},
    {"cases to the end", {"1 5|10 20", "7 7|3 1|1 5|7 7|30 2"}, {"2 2|4 9|9 4"}, {"2 2|4"}},
    {"a sentinel", {"2|5 6|1|70|0", "3|9 9 1|0"}, {"1|5|0"}, {"1|5", "0|1|5|0"}},
    {"a sentinel like a case", {"0 5|10 20|0 0", "7 7|3 0|1 5|7 7|30 2|0 0"}, {"0 2|4 9|0 0"}, {"0 2|4 9"}},
    {"a list with a closer", {"3 5 3 0", "70 0", "1 8 2 8 4 0"}, {"9 9 0"}, {"9 9", "0 9 0"}},
    {"blank lines between cases", {"2||1 2||5 60", "1||9 3", "3||4 4||4 4||1 7"}, {"1||5 5"}, {"2||5 5"}},
    {"commands",
     {"4|push 5|push 70|pop|top", "5|push 1|top|pop|push 9|pop", "2|push 3|top"},
     {"2|push 8|pop"},
     {"2|pop|push 8", "3|push 8|pop|top", "2|push|pop", "2|push 8|peek"}},
    {"numbered commands",
     {"9 4|1 3 500|2 1 9|1 9 20|2 4 4", "5 4|2 2 5|1 1 70|1 5 3|2 1 1", "20 3|2 20 20|1 20 8|2 3 16"},
     {"5 4|1 2 500|2 3 4|2 1 1|1 4 9"},
     {"5 4|1 2 500|2 4 3|2 1 1|1 4 9", "5 4|1 2 500|2 3 6|2 1 1|1 4 9"}},
    {"numbers that wrap", {"3|5 6|5", "4 9 1|20 7", "2|8|1"}, {"2 7 7", "2|7|7"}, {"3|7 7"}},
    {"a printed list", {"[1, -20, 3]", "[7]", "[45, 6, 0, 89]"}, {"[-3, 19]"}, {"[1,, 2]", "[1, 2", "[2-1]"}},
    {"a triangle's sides", {"3 4 5", "20 2 19", "1 1 1", "9 20 15"}, {"5 5 9"}, {"5 5 10", "9 2 3"}},
    {"dates",
     {"2000 2 29", "1900 12 31", "2024 1 1", "1987 7 30"},
     {"2004 2 29", "1999 8 31"},
     {"1900 2 29", "2001 9 31"}},
    {"a prime modulus", {"4 7", "90 101", "15 2", "8 13", "2 61"}, {"9 97", "9 3"}, {"9 91", "9 49", "9 4"}},
    {"decimals", {"1.50 3", "-2.25 4", "10.00 1"}, {"0.75 2"}, {"0.7 2", "10.01 2", "1.00 2.5"}},
    {"an alphabet", {"GATTACA", "CCG", "TTTTAGCATG"}, {"ACGT"}, {"ACGU", "AC"}},
    {"a sentence", {"the cat sat", "a hat", "she ate these chats"}, {"at the sea"}, {"at  the sea"}},
    {"times of day", {"09:30", "23:59", "00:00"}, {"12:45"}, {"24:00", "12:60", "9:30"}},
    {"long numbers", {"12", "90817263544536271809123", "507"}, {"123456789012345678901"}, {"012"}},
    {"ranges", {"5 3|1 5|2 2|1 5", "9 2|3 8|9 9", "2 1|1 2"}, {"4 1|2 4"}, {"4 1|3 2", "4 1|2 5"}},
    {"a sorted list", {"4|1 3 3 90", "2|5 8", "3|2 40 41"}, {"3|7 7 9"}, {"3|7 9 8"}},
    {"distinct values", {"4|10 3 7 90", "2|8 5", "3|2 41 40"}, {"3|7 9 8"}, {"3|7 9 7"}},
    {"a permutation", {"4|2 4 1 3", "1|1", "5|5 1 4 2 3", "3|1 3 2"}, {"3|3 1 2"}, {"3|3 1 1", "3|4 1 2"}},
    {"parts of a whole", {"3 10|2 7 1", "2 50|25 25", "4 9|1 1 6 1"}, {"3 20|5 5 10"}, {"3 20|5 5 9"}},
    {"a tree",
     {"4|1 2|3 2|2 4", "2|2 1", "5|5 1|1 3|4 3|2 5", "3|1 3|1 2"},
     {"4|4 1|1 2|3 2"},
     {"4|1 2|2 3|3 1", "3|1 2|2 1"}},
    {"parents", {"5|3 0 2 2 1", "3|0 3 1", "6|6 1 1 5 6 0"}, {"4|2 4 2 0"}, {"4|2 1 4 0", "4|0 1 0 3"}},
    {"a simple connected graph",
     {"4 4|1 2|3 2|3 1|4 3", "2 1|2 1", "5 6|5 1|1 3|4 3|2 5|1 4|3 5", "3 3|1 2|2 3|3 1"},
     {"4 3|4 1|1 2|3 2"},
     {"4 3|1 2|2 3|3 1", "3 3|1 2|2 3|2 1", "3 3|1 2|2 3|2 2"}},
    {"a maze",
     {"2 3|S.#|..E", "3 4|.#.E|.S..|##..", "4 2|#.|E.|..|.S"},
     {"2 3|E#.|.S."},
     {"2 3|S#.|.SE", "2 3|.#.|..E", "2 3|S#|.E"}},
    {"distances",
     {"3|0 5 2|5 0 90|2 90 0", "2|0 1|1 0", "4|0 7 7 3|7 0 4 20|7 4 0 6|3 20 6 0"},
     {"2|0 9|9 0"},
     {"2|0 9|8 0", "2|1 9|9 0"}},
    {"names looked up",
     {"2|ann|bob|1|bob", "3|cy|dan|abby|2|abby|cy", "1|nancy|2|nancy|nancy"},
     {"2|da|bo|1|bo"},
     {"2|da|bo|1|ab"}},
};

TEST(Inference, KeepsTheRulesOfEachKindOfInput) {
    for (const auto& [kind, tests, valid, invalid] : exercises) {
        SCOPED_TRACE(kind);
        const Grammar found = inferred(with_lines(tests));
        // What a teacher would save back.
        const Grammar grammar = parsed(found.text());
        for (const std::string& input : with_lines(valid)) {
            EXPECT_TRUE(accepts(grammar, input)) << input << grammar.text();
        }
        for (const std::string& input : with_lines(invalid)) {
            EXPECT_FALSE(accepts(grammar, input)) << input << grammar.text();
        }
        for (std::uint64_t seed = 0; seed < 5; ++seed) {
            const auto input = grammar.generate(seed, Grammar::Size::small);
            EXPECT_TRUE(input && input == found.generate(seed, Grammar::Size::small)) << grammar.text();
        }
    }
}

TEST(Inference, IsTheSameForTestsAsEditorsSaveThem) {
    for (const Exercise& exercise : exercises) {
        std::vector<std::string> saved = with_lines(exercise.tests);
        saved[0] = "\xEF\xBB\xBF" + boost::replace_all_copy(saved[0], "\n", " \r\n") + "\r\n";
        saved[1].pop_back();
        EXPECT_EQ(inferred(saved).text(), inferred(with_lines(exercise.tests)).text()) << exercise.kind;
    }
}

RC_GTEST_PROP(Inference, AcceptsEveryTestThatItCameFrom, (std::uint64_t seed)) {
    const Grammar source = parsed(*rc::gen::elementOf(written_grammars));
    std::vector<std::string> tests(*rc::gen::inRange<std::size_t>(1, 9));
    for (std::string& test : tests) {
        test = source.generate(++seed, Grammar::Size::small).value();
    }
    std::optional<Grammar> found;
    try {
        found = inferred(tests);
    } catch (const Refused& error) {
        RC_ASSERT(error.refusal.english().find("does not accept") == std::string::npos);
        RC_DISCARD("no grammar fits");
    }
    const Grammar reread = parsed(found->text());
    RC_ASSERT(reread.text() == found->text());
    RC_ASSERT(std::ranges::all_of(tests, [&](const std::string& test) { return accepts(reread, test); }));
    const auto input = reread.generate(seed, Grammar::Size::small);
    RC_ASSERT(!input || accepts(*found, *input));
}

TEST(Inference, ShowsNoHiddenValueAndGeneratesNoneBeyondTheTests) {
    const Grammar grammar =
        inferred(with_lines({"5 red", "918273645 red", "-73519 blue", "8 blue", "9 red", "77 zanzibar"}));
    std::string shown = grammar.text();
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const std::string input = grammar.generate(seed, Grammar::Size::mixed).value();
        EXPECT_THAT(std::stoll(input), testing::AllOf(testing::Ge(-73519), testing::Le(918273645)));
        shown += input;
    }
    for (const char* secret : {"918273645", "73519", "zanzibar"}) {
        EXPECT_THAT(shown, testing::Not(testing::HasSubstr(secret)));
    }
}

TEST(Inference, GeneratesNoWordThatOnlyOneHiddenTestHas) {
    const std::string refrain = "mango is ripe|papaya too|mango is sweet|papaya not|mango is gone|papaya stays";
    const std::vector<std::vector<std::string>> cases{
        {"hello world", refrain + "|" + refrain, "good morning all|hello you"},
        {"2|push 5|pop", "3|push 1|push 7|pop", "6|push 2|mango 3|mango 4|pop|push 8|mango 1"},
        {"3|1 null 2", "4|7 null 30 null", "5|9 kiwi 4 null 12"},
        {refrain + "|" + refrain},
        {"mango|papaya|mango|papaya|mango|papaya|mango|papaya|mango|papaya"},
    };
    int with_inputs = 0;
    for (const auto& lines : cases) {
        const auto texts = with_lines(lines);
        const std::vector<Grammar::Test> tests =
            texts.size() == 1 ? std::vector<Grammar::Test>{{texts[0]}} : as_tests(texts);
        const auto grammar = unless_refused([&] { return Grammar::infer(tests); });
        std::string shown;
        for (std::uint64_t seed = 0; grammar && seed < 40; ++seed) {
            shown += grammar->generate(seed, Grammar::Size::small).value_or("");
        }
        with_inputs += shown.empty() ? 0 : 1;
        EXPECT_THAT(shown, testing::Not(testing::ContainsRegex("mango|papaya|kiwi"))) << lines.back();
    }
    EXPECT_EQ(with_inputs, 3);
}

TEST(Inference, FindsCasesThatNothingCountsInLongTests) {
    std::mt19937 random{1};
    std::vector<std::string> tests(3);
    for (std::string& test : tests) {
        for (int line = 0; line < 50'000; ++line) {
            test += fmt::format("{} {}\n", random() % 1000 + 1, random() % 1000 + 1);
        }
    }
    EXPECT_THAT(inferred(tests).text(), testing::HasSubstr("!ISEOF"));
}

std::string in_english(const std::vector<InputRule>& rules) {
    std::string text;
    for (const auto& [depth, sentence, low, high] : rules) {
        text += std::string(depth, ' ') + sentence.english();
        text += (low ? " " + low->value.english() + ".." : "") + (high ? high->value.english() : "") + "\n";
    }
    return text;
}

TEST(Rules, AreSaidInWords) {
    const auto tests = with_lines({"4|1 3 3 90", "2|5 8", "3|2 40 41"});
    EXPECT_EQ(in_english(infer_rules(as_tests(tests), {}).rules),
              "A line holds n.\n n is a whole number 2..4\n"
              "A line holds a (n times).\n a is a whole number 1..90\n No a is smaller than the one before.\n");
    for (const Exercise& exercise : exercises) {
        const std::string words = in_english(infer_rules(as_tests(with_lines(exercise.tests)), {}).rules);
        EXPECT_THAT(words, testing::Not(testing::ContainsRegex("[$&]|[|][|]|==|STRLEN"))) << exercise.kind;
    }
}

TEST(Rules, TakeTheBoundsThatTheTestsDoNotReach) {
    struct Case {
        std::vector<std::string> tests;
        GivenBounds bounds;
        std::string lowest, highest;
    };
    const std::vector<Case> cases{
        {{"1", "5", "20"}, {}, "1\n", "20\n"},
        {{"1", "5", "20"}, {{"a.min", "-3"}, {"a.max", "2 * 10^18"}}, "-3\n", "2000000000000000000\n"},
        {{"2|5 5", "3|9 1 4"},
         {{"n.min", "1"}, {"n.max", "4"}, {"a.max", "1e3"}},
         "1\n1\n",
         "4\n1000 1000 1000 1000\n"},
        {{"0.5", "7.5"}, {{"x.max", "99.9"}}, "0.5\n", "99.9\n"},
        {{"aa", "aaa"}, {{"s.min", "1"}, {"s.max", "6"}}, "a\n", "aaaaaa\n"},
    };
    for (const auto& [tests, bounds, lowest, highest] : cases) {
        const Inference found = infer_rules(as_tests(with_lines(tests)), bounds);
        EXPECT_EQ(found.used_bounds.size(), bounds.size());
        EXPECT_EQ(found.grammar.generate(1, Grammar::Size::small, Grammar::Values::lowest), lowest);
        EXPECT_EQ(found.grammar.generate(1, Grammar::Size::large, Grammar::Values::highest), highest);
    }
    for (const char* unfit : {"19", "20.5", "many", "1e30", "nan", ""}) {
        EXPECT_TRUE(infer_rules(as_tests(with_lines({"1", "5", "20"})), {{"a.max", unfit}}).used_bounds.empty())
            << unfit;
    }
}

std::vector<bool> broken_by(const std::vector<std::string>& tests, const std::vector<std::string>& inputs) {
    const auto old = with_lines(tests), fresh = with_lines(inputs);
    using Views = std::vector<std::string_view>;
    return break_layout(Views{old.begin(), old.end()}, Views{fresh.begin(), fresh.end()});
}

TEST(Layout, IsBrokenByOtherCountsLinesOrKindsButNotBySize) {
    const std::vector<Exercise> cases{
        {"one list",
         {"3|1 5 2"},
         {"1|900", "7|1 2 3 4 5 6 -70000", "2|8 9\r"},
         {"5|1 2 3", "hello", "3|1 2 x", "3|1|5|2"}},
        {"lists",
         {"3|1 5 2", "1|9", "2|4 4"},
         {"0", "4|1 2 3 4"},
         {"5|1 2 3", "hello", "2|1 2 3", "2|1.5 2", "1 2 3", ""}},
        {"a column", {"2|7|7", "3|1|90|3"}, {"5|1|2|3|4|5"}, {"3|1|2", "2|1 2"}},
        {"two numbers", {"1 2", "30 4"}, {"-100000000000000000000 5", "1.5 2"}, {"1", "1 2 3", "a b", "1|2"}},
        {"one line of numbers", {"2 3 4"}, {"3 4 5", "1 2 3 4 5 6"}, {"hello"}},
        {"one case so far", {"1|3|1 2 3", "1|2|4 5"}, {"2|1|7|4|1 2 3 4"}, {"1|4|1 2"}},
        {"a sentinel", {"3|1 2 3|0", "2|5 6|0"}, {"1|4|3|7 8 9|0"}, {"3|1 2|0"}},
        {"commands", {"2|push 1|push 2", "3|push 4|push 4|push 9"}, {"5|push 1|pop|push 2|pop|top"}, {"3|push 1"}},
        {"names and marks", {"Ann 12", "Bob 7"}, {"R2D2 100"}, {"Ann twelve", "Ann"}},
        {"words", {"hello", "world"}, {"Hello, World 123", "42", "two|lines"}, {}},
        {"no tests", {}, {"hello"}, {}},
    };
    for (const auto& [kind, tests, alike, unlike] : cases) {
        for (const std::string& input : alike) {
            EXPECT_FALSE(broken_by(tests, {input})[0]) << kind << ": " << input;
        }
        for (const std::string& input : unlike) {
            EXPECT_TRUE(broken_by(tests, {input})[0]) << kind << ": " << input;
        }
    }
    EXPECT_THAT(broken_by({}, {"3|1 5 2", "1|9", "5|1 2 3", "4|1 1 2 8", "2|4 4"}),
                testing::ElementsAre(false, false, true, false, false));
}

TEST(Layout, IsKeptByEveryValidInputOfEachKind) {
    for (const auto& [kind, tests, valid, invalid] : exercises) {
        EXPECT_THAT(broken_by(tests, valid), testing::Each(false)) << kind;
    }
}

TEST(Inference, PassesOverTheSurplusOfAMistypedTest) {
    const Grammar grammar =
        inferred(with_lines({"1|1 2", "2|3 4|9 1", "3|5 5|5 5|2 8", "2|7 1|1 7", "1|4 4|6 6|1 2 3"}));
    const std::string input = grammar.generate(1, Grammar::Size::small).value();
    EXPECT_EQ(std::ranges::count(input, '\n'), std::stoi(input) + 1);
}

TEST(Inference, SaysSoWhereNoGrammarFits) {
    const std::vector<std::vector<std::string>> cases{
        {},
        {"", ""},
        {std::string{"1\0 2", 4}},
        {"(1+2)*3", "4*(5-(6+7))", "((8))"},
        {"9 9|1 2 3|4|5 6", "7 8|1|2 3 4 5", "5 5|1 2|3 4 5|6|7 8 9 1"},
        {"你好", "世界和平"},
    };
    for (const auto& tests : cases) {
        const auto found = unless_refused([&] { return inferred(with_lines(tests)); });
        EXPECT_FALSE(found) << found->text();
    }
}

}  // namespace
}  // namespace gavel::problems
