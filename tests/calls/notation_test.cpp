#include "problems/calls/notation.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "support/refusal.hpp"
#include "tests/calls/any_value.hpp"

namespace gavel::problems::calls {
namespace {

std::string mistake_in(std::string_view file) {
    try {
        return "accepted: " + written(parse_tests(file));
    } catch (const Refused& refused) {
        return refused.what();
    }
}

TEST(Notation, PrintsValuesAsPythonDoes) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"-0", "0"},
        {"+1_000", "1000"},
        {"0xFF", "255"},
        {"-123456789012345678901234567890", "-123456789012345678901234567890"},
        {"1e3", "1000.0"},
        {".5", "0.5"},
        {"1E-5", "1e-05"},
        {"1e22", "1e+22"},
        {"-inf", "float('-inf')"},
        {"float(\"nan\")", "float('nan')"},
        {"[true,null , False,]", "[True, None, False]"},
        {"(1)", "1"},
        {"(1,)", "(1,)"},
        {"()", "()"},
        {"{ }", "{}"},
        {"set()", "set()"},
        {"{1:{2,3}, (4,5):[]}", "{1: {2, 3}, (4, 5): []}"},
        {R"("it's")", R"("it's")"},
        {R"("'\"")", R"('\'"')"},
        {R"("\x41\101\u00e9\n\0\d")", R"('AAé\n\x00\\d')"},
        {R"(r'\n')", R"('\\n')"},
        {"'''a\r\nb'''", R"('a\nb')"},
        {R"('\udcff')", R"('\udcff')"},
        {"[<Tank>]", "[<Tank>]"},
    };
    for (const auto& [typed, printed] : cases) {
        EXPECT_EQ(written(parse_value(typed)), printed) << typed;
    }
}

TEST(Notation, ReadsEachKindOfLine) {
    using enum Line::Kind;
    const auto lines = parse_test("xs = [1]\nt = Tank(xs, full=True)\nt.fill(2);\nt.level # now\nxs").lines;
    ASSERT_EQ(lines.size(), 5U);
    EXPECT_THAT((std::vector{lines[0].kind, lines[1].kind, lines[2].kind, lines[3].kind, lines[4].kind}),
                testing::ElementsAre(value, call, method, attribute, value));
    EXPECT_EQ(lines[1].arguments[0].kind, Value::Kind::name);
    EXPECT_EQ(written(lines), "xs = [1]\nt = Tank(xs, full=True)\nt.fill(2)\nt.level\nxs\n");
}

TEST(Notation, ReadsAFileHoweverItWasSaved) {
    const std::string clean = "# it stops\nf([1, 2])\ng()\n\nf([])\n";
    const std::vector<std::string> variants{
        clean,
        "\xef\xbb\xbf# it stops\r\nf([1, 2])\r\ng()\r\n\r\nf([])",
        "# it stops\rf([1, 2])\rg()\r\rf([])\r",
        "# a heading\n\n\n## it\n#\tstops \n  f([1,\u00a0# one\n\n 2])\n# no name\ng ( )\n \t\nf([])\n\n# the end\n",
    };
    for (const std::string& file : variants) {
        EXPECT_EQ(written(parse_tests(file)), clean) << file;
    }
}

TEST(Notation, NamesTheLineAndTheMistake) {
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {"f(1)\r\nf(“a”)", "Line 2: “ is a curly quote"},
        {"f(1，2)", "Line 1: \"，\" may stand only between quotes"},
        {"f(1) == 2", "Leave out the expected result"},
        {"f(10**9)", "Nothing is calculated"},
        {"f(g(1))", "x = g(...)"},
        {"f(abc)", "gives abc a value"},
        {"t = T()\n\nt.go()", "Line 3: No earlier line of this test gives t"},
        {"f([1, 2)\nf([3])\n", "Line 1: \"[\" is never closed"},
        {"f(1\nf(2)\n", "Line 1: \"(\" is never closed"},
        {"f('a)\n", "Line 1: A text has no closing quote"},
        {"f(1 2)", "\",\" is missing"},
        {"f(12L)", "A number is written like"},
        {"f(a=1, 2)", "must come last"},
        {"assert f(1)", "A line is one call"},
        {"f(<Tank>)", "A value is missing"},
        {"f('\xff')", "not UTF-8"},
        {"f(" + std::string(1000, '['), "nested 50 deep"},
        {std::string(largest_file + 1, '\n'), "may have 4 MB"},
        {"#" + std::string(longest_test_name + 1, 'a') + "\nf()", "may have 200 characters"},
    };
    for (const auto& [file, mistake] : cases) {
        EXPECT_THAT(mistake_in(file), testing::HasSubstr(std::string{mistake}));
    }
}

RC_GTEST_PROP(Notation, WhatIsWrittenIsReadBack, ()) {
    const std::vector<calls::Test> tests{
        {"first", {{.name = "f", .arguments = {any_value(3), any_value(0)}, .keywords = {"k"}}}},
        {"", {{.kind = Line::Kind::value, .target = "x", .arguments = {any_value(2)}}}},
    };
    RC_ASSERT(parse_tests(written(tests)) == tests);
}

}  // namespace
}  // namespace gavel::problems::calls
