#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "problems/calls/rules/call_rules.hpp"
#include "tests/calls/any_value.hpp"

namespace gavel::problems::calls {
namespace {

using Texts = std::vector<std::string_view>;

// The first test is the sample.
CallRules rules_of(const Texts& inputs, const Interface& interface = {}, const GivenBounds& bounds = {}) {
    std::vector<Grammar::Test> tests;
    for (const std::string_view input : inputs) {
        tests.push_back({input, tests.empty()});
    }
    return {tests, interface, bounds};
}

std::set<std::string> generated_by(const CallRules& rules, std::uint64_t seeds = 40) {
    std::set<std::string> inputs;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        if (const auto input = rules.generate(seed, static_cast<Grammar::Size>(seed % 8 < 6 ? 0 : seed % 8 - 5))) {
            inputs.insert(*input);
        }
    }
    return inputs;
}

std::string shrunk(const CallRules& rules, std::string_view input,
                   const std::function<bool(const std::vector<Line>&)>& fails) {
    return rules.shrink(input, [&](const std::string& candidate) {
        EXPECT_TRUE(rules.allows(candidate)) << candidate;
        return fails(parse_test(candidate).lines) ? Grammar::Trial::fails : Grammar::Trial::passes;
    });
}

const Texts top_tests{"top([3, 9, 4], 2)", "top([7], 1)", "top([], 0)", "top([5, 15, 1, 15, 8, 2], 3)",
                      "top([2, 6, 4, 1, 9], 4)"};
const Texts jar_tests{"j = Jar(50)\nj.add(20)\nj.take(5)\nj.count()",
                      "private_jar = Jar(10)\nprivate_jar.add(8)\nprivate_jar.add(8)\nprivate_jar.count()",
                      "k = Jar(40)\nk.add(12)\nk.take(7)\nk.take(9)\nk.add(1)\nk.count()"};

TEST(CallRules, KeepWhatHoldsInEveryTest) {
    struct Case {
        std::string_view rule;
        Texts tests, allowed, refused;
    };
    const std::vector<Case> cases{
        {"k is at most the length",
         top_tests,
         {"top([1, 1], 2)"},
         {"top([1], 2)", "top([-1], 1)", "top((1,), 1)", "top([1])", "other([1], 1)"}},
        {"sorted, in a list or a tuple",
         {"f(4, (1, 5, 10))", "f(-3, [-5, 1, 1, 7])", "f(12, [])"},
         {"f(2, [1, 2])", "f(2, (3, 3))"},
         {"f(2, [2, 1])", "f(2, {1})"}},
        {"distinct", {"f([3, 1, 2])", "f([9, 4])", "f([1, 8, 2, 7])"}, {"f([9, 1])"}, {"f([4, 4])"}},
        {"an item of the list",
         {"f(4, [6, 4, 1])", "f(2, [2, 9, 2])", "f(7, [1, 7])"},
         {"f(6, [1, 6])"},
         {"f(5, [1, 6])"}},
        {"a key of the map",
         {"f({'ab': 1, 'cd': 2}, 'ab')", "f({'da': 5}, 'da')", "f({'b': 3, 'cc': 1}, 'cc')"},
         {"f({'ad': 2}, 'ad')"},
         {"f({'ad': 2}, 'ab')", "f({'ad': 2, 'ad': 3}, 'ad')"}},
        {"a place in the text",
         {"f(1, 'abcdef')", "f(5, 'fedcbaabc')", "f(2, 'abccbadd')"},
         {"f(2, 'abc')"},
         {"f(5, 'abc')"}},
        {"a length beside an array",
         {"f([4, 9], 2)", "f([7, 3, 7, 20], 4)", "f([5], 1)"},
         {"f([8, 8, 8], 3)"},
         {"f([8, 8, 8], 2)"}},
        {"lists that go together",
         {"f([4, 9], [9, 3])", "f([7, 3, 7], [5, 5, 8])", "f([5], [6])"},
         {"f([8], [8])"},
         {"f([8], [8, 8])"}},
        {"a table",
         {"f([[1, 7, 3], [4, 5, 4]])", "f([[9, 2], [2, 2], [5, 8]])", "f([[6]])"},
         {"f([[1, 2], [9, 9]])"},
         {"f([[1, 2], [9]])"}},
        {"pairs",
         {"f([('ab', 3), ('b', 9)])", "f([('ba', 4)])"},
         {"f([('aa', 5)])"},
         {"f([('aa',)])", "f([(5, 'aa')])"}},
        {"an alphabet", {"f('0110')", "f('')", "f('1011101')"}, {"f('00')"}, {"f('2')", "f('0 ')"}},
        {"a form", {"f('12:30')", "f('09:05')", "f('23:59')"}, {"f('10:10')"}, {"f('10:1')", "f('99:10')"}},
        {"keywords", {"f('go left go')", "f('left left')", "f('go')"}, {"f('left go')"}, {"f('got left')"}},
        {"any characters", {"f('é\\nb')", "f('bb\\t')", "f('é é ')"}, {"f('é b')"}, {"f('a')", "f('ü')"}},
        {"several kinds",
         {"f([1, None, 'ab', 4])", "f([True, 'b', 9, None])", "f([])"},
         {"f([None, 3])"},
         {"f([1.5])", "f([False])"}},
        {"nested to any shape", {"f([1, [2, [3, 9]], 5])", "f([[4], 7])", "f([])"}, {"f([[2], [3]])"}, {"f([['a']])"}},
        {"reals", {"f(3.25, 1e-05)", "f(0.75, 2.5)", "f(9.5, 0.125)"}, {"f(2.0, 0.5)"}, {"f(2, 0.5)", "f(10.5, 0.5)"}},
        {"numbers of any size", {"f(123456789012345678901234567890)", "f(7)", "f(9000)"}, {"f(92)"}, {"f(-1)"}},
        {"methods of the right class",
         jar_tests,
         {"x = Jar(11)\nx.take(6)"},
         {"x = Jar(11)\nx.empty()", "Jar(11)\nadd(6)"}},
        {"an opening", {"reset()\npush(1)\npop()", "reset()\npush(5)\npush(3)"}, {"reset()\npush(2)"}, {"push(2)"}},
        {"stored values",
         {"xs = [3, 1]\nsort(xs)\nxs", "ys = [2, 2, 8]\nsort(ys)\nys"},
         {"z = [8, 1]\nsort(z)"},
         {"z = [8, 1]\nsort([8, 1])"}},
    };
    for (const auto& [rule, tests, allowed, refused] : cases) {
        const CallRules rules = rules_of(tests);
        const std::set<std::string> generated = generated_by(rules);
        EXPECT_GE(generated.size(), 8U) << rule;
        for (const Texts& inputs : {tests, allowed, Texts{generated.begin(), generated.end()}}) {
            for (const std::string_view input : inputs) {
                EXPECT_TRUE(rules.allows(input)) << rule << ": " << input;
            }
        }
        for (const std::string_view input : refused) {
            EXPECT_FALSE(rules.allows(input)) << rule << ": " << input;
        }
    }
}

TEST(CallRules, GenerateNothingThatOnlyOneHiddenTestHas) {
    const CallRules rules =
        rules_of({"b = Book()\nb.put('ann', 5)",
                  "vault = Book()\nvault.put('aaab', 73519)\nvault.put('aaab', 8)\nvault.get('aaab')"});
    const std::set<std::string> inputs = generated_by(rules, 200);
    EXPECT_THAT(inputs, testing::Contains(testing::HasSubstr(".get(")));
    EXPECT_THAT(inputs, testing::Each(testing::Not(testing::ContainsRegex("vault|'aaab'|73519"))));
}

TEST(CallRules, ShrinkArgumentsWithinTheRules) {
    const auto repeats_in_the_first_k = [](const std::vector<Line>& lines) {
        const std::vector<Value>& items = lines[0].arguments[0].items;
        return lines[0].arguments[1].integer() >= 2 &&
               std::ranges::any_of(items, [&](const Value& item) { return std::ranges::count(items, item) > 1; });
    };
    EXPECT_EQ(shrunk(rules_of(top_tests), "top([5, 15, 1, 15, 8, 2], 4)", repeats_in_the_first_k), "top([1, 1], 2)\n");
    EXPECT_EQ(shrunk(rules_of(top_tests), "top([2, 2], 2)", repeats_in_the_first_k), "top([1, 1], 2)\n");

    const auto always = [](const std::vector<Line>&) { return true; };
    EXPECT_EQ(shrunk(rules_of({"f([4, 9], [9, 3], 2)", "f([7, 3, 7], [5, 5, 8], 3)", "f([5], [6], 1)"}),
                     "f([7, 3, 7], [5, 5, 8], 3)", always),
              "f([3], [3], 1)\n");
    EXPECT_EQ(shrunk(rules_of({"f('(()()) ()')", "f('() (()) ((()))')", "f('(())')"}), "f('(()()) ()')",
                     [](const std::vector<Line>& lines) {
                         return lines[0].arguments[0].scalar.find("((") != std::string::npos;
                     }),
              "f('(())')\n");
}

TEST(CallRules, ShrinkASequenceToTheShortestThatFails) {
    const auto counts_below_zero = [](const std::vector<Line>& lines) {
        std::int64_t count = 0;
        return std::ranges::any_of(lines, [&](const Line& line) {
            const std::int64_t amount =
                line.kind == Line::Kind::method && line.name != "count" ? *line.arguments[0].integer() : 0;
            count += line.name == "add" ? amount : -amount;
            return line.name == "count" && count < 0;
        });
    };
    EXPECT_EQ(shrunk(rules_of(jar_tests), jar_tests[2], counts_below_zero), "k = Jar(10)\nk.take(5)\nk.count()\n");
}

TEST(CallRules, ShrinkEqualTextsTogether) {
    const Texts tests{"s = Set()\ns.add('cab')\ns.has('ab')",
                      "s = Set()\ns.add('c')\ns.add('bbca')\ns.has('bbca')\ns.has('c')"};
    const auto finds_what_it_added = [](const std::vector<Line>& lines) {
        return lines.size() == 3 && lines[1].name != lines[2].name && lines[1].arguments == lines[2].arguments;
    };
    EXPECT_EQ(shrunk(rules_of(tests), "s = Set()\ns.add('bbca')\ns.has('bbca')", finds_what_it_added),
              "s = Set()\ns.add('a')\ns.has('a')\n");
}

TEST(CallRules, AreWordedWithTheSolutionsNamesAndCanBeWidened) {
    const Interface interface{"python3", {{.name = "top", .parameters = {{"values"}, {"k"}}}}};
    const CallRules rules = rules_of(top_tests, interface, {{"top.values[i].min", "-5"}, {"top.q.max", "9"}});
    std::vector<std::string> sentences;
    for (const InputRule& rule : rules.in_words()) {
        sentences.push_back(rule.text.english());
    }
    EXPECT_THAT(sentences,
                testing::IsSupersetOf({"In top:", "values[i] is a whole number", "Always k ≤ values.length."}));
    EXPECT_THAT(rules.used_bounds(), testing::ElementsAre("top.values[i].min"));
    EXPECT_TRUE(rules.allows("top([-5], 1)"));
}

RC_GTEST_PROP(AnyCallRules, AllowWhatTheyGenerateAndShrink, ()) {
    std::vector<std::string> tests(*rc::gen::inRange<std::size_t>(1, 6));
    std::ranges::generate(tests, [] { return written(Line{.name = "f", .arguments = {any_value(2), any_value(0)}}); });
    const CallRules rules = rules_of({tests.begin(), tests.end()});
    for (const std::string& input : generated_by(rules, 2)) {
        RC_ASSERT(rules.allows(input));
        int attempts = 0;
        RC_ASSERT(rules.allows(shrunk(rules, input, [&](const auto&) {
            ++attempts;
            return attempts < 9 && attempts % 2 == 0;
        })));
    }
}

}  // namespace
}  // namespace gavel::problems::calls
