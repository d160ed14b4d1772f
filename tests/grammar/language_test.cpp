#include <fmt/format.h>

#include "tests/grammar/examples.hpp"

namespace gavel::problems {
namespace {

using testing::HasSubstr;

std::string many(std::string_view text, int times) {
    std::string all;
    while (times-- > 0) {
        all += text;
    }
    return all;
}

TEST(Checktestdata, ReadsAsItsSpecificationSays) {
    struct Case {
        std::string_view grammar;
        std::vector<std::string_view> valid, invalid;
    };
    const std::vector<Case> cases{
        {"INT(-5, 5)", {"-5", "0", "5"}, {"6", "-6", "-0", "05", "+5", "", "5 5", "1.0"}},
        {"INT(0, 2^64)", {"18446744073709551616"}, {"18446744073709551617"}},
        {"INT(1, 10^400)", {"7"}, {"0"}},
        {"INT(-2^2, 2^3^2 - 7 / 2 * 20 % 100)", {"-4", "4"}, {"-5", "5"}},
        {"INT(-7 / 2, -7 % 2)", {"-3", "-1"}, {"-4", "0"}},
        {"FLOAT(0, 1.5)", {"0", "1.5", "15e-1", "1.0E+0"}, {"1.51", ".5", "1.", "00.5", "1e"}},
        {"FLOAT(0, 99, x, FIXED)", {"2.5"}, {"2e1"}},
        {"FLOATP(0, 99, 1, 2, x, SCIENTIFIC)", {"2.5e1"}, {"2.5", "25.0e0", "0.5e1", "2.555e1"}},
        {"FLOATP(0, 9, 2, 2)", {"1.50"}, {"1.5", "1"}},
        {R"(STRING("a\"\101\n") # A comment)", {"a\"A\n"}, {"a\"B\n"}},
        {R"(REGEX("n|2n|2n2") STRING("!"))", {"n!", "2n2!"}, {"2!"}},
        {R"(REGEX("[]a-c-]{2,3}(xy)*[[:digit:]]?\\."))", {"]-.", "abcxyxy7."}, {"a.", "abca.", "abx.", "ab7x"}},
        {R"(REGEX("[^\n]*", s) NEWLINE ASSERT(STRLEN(s) == 3 && s < "b"))", {"a b\n"}, {"b b\n", "ab\n"}},
        {R"(SET(p = "a+") REGEX(p))", {"aaa"}, {"b"}},
        {"REPI(i, 3, SPACE) INT(i, i) END ASSERT(i == 3)", {"0 1 2"}, {"0 1", "0 2 1"}},
        {R"(WHILEI(i, !MATCH("."), STRING(",")) INT(0, 9) END STRING("."))", {".", "1,2."}, {"1,.", "1,2"}},
        {"INT(0, 1, a) IF(a == 1) SPACE INT(7, 7) ELSE NEWLINE INT(8, 8) END", {"1 7", "0\n8"}, {"1 8", "0 8"}},
        {"REPI(i, 2, SPACE) INT(0, 9, x[i]) SPACE INT(0, 9, y[i]) END ASSERT(UNIQUE(x, y))", {"1 2 1 3"}, {"1 2 1 2"}},
        {"INT(0, 9, a[1, 2]) SPACE INT(0, 9, b) ASSERT(INARRAY(b, a)) UNSET(a) ASSERT(!INARRAY(b, a))",
         {"3 3"},
         {"3 4"}},
        {"INT(0, 9, a) ASSERT(a == 1 || a == 2 && a > 1)", {"2"}, {"1"}},
        {"INT(0, 9, a) ASSERT(!a == 1 || a == 2)", {"3"}, {"1", "2"}},
        {"INT(0, 9, a) ASSERT(((a + 1) * 2 == 4) || (a == 5))", {"1", "5"}, {"2"}},
    };
    for (const auto& [text, valid, invalid] : cases) {
        const Grammar grammar = parsed(text);
        for (const std::string_view input : valid) {
            EXPECT_TRUE(accepts(grammar, input)) << text << " on " << input;
        }
        for (const std::string_view input : invalid) {
            EXPECT_FALSE(accepts(grammar, input)) << text << " on " << input;
        }
    }
}

TEST(Checktestdata, PardonsWhatEditorsChange) {
    const Grammar grammar = parsed("\xEF\xBB\xBFINT(0, 9, n) NEWLINE\r\nREP(n, SPACE) INT(0, 9) END NEWLINE\r\n");
    for (const char* input : {"2\r\n1 2\r\n", "2 \n1  2 ", "\uFEFF2\n\n 1\t2\n\n\n", "0", "0\n\n"}) {
        EXPECT_TRUE(accepts(grammar, input)) << input;
    }
    EXPECT_FALSE(accepts(grammar, "2 1 2\n"));
    EXPECT_FALSE(accepts(grammar, "2\n1\n2\n"));
}

TEST(Checktestdata, NamesTheLinesOfAFault) {
    EXPECT_EQ(parsed("INT(1, 9, n) NEWLINE\nREP(n)\nINT(1, n) NEWLINE END").fault_in("2\n1\n3\n")->english(),
              "Line 3 of the input breaks line 3 of the grammar. 3 is not between 1 and 2.");
}

TEST(Checktestdata, RefusesAMistakeWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "Expected a command, but the text ends."},
        {"SPACE\nINT(1 2)", "Line 2: Expected `,`, but found `2`."},
        {"SPACE\n\nLONG(1, 2)", "Line 3: Expected a command, but found `LONG`."},
        {"int(1, 2)", "Expected a command, but found `int`."},
        {"REP(3) SPACE", "Expected `END`, but the text ends."},
        {"SPACE END", "Expected a command, but found `END`."},
        {"SPACE\nINT(1, n)\nSPACE", "Line 2: `n` is never given a value."},
        {"ASSERT(1)", "A condition is needed here."},
        {"INT(1, (2 < 3))", "A value is needed here."},
        {"STRING(\"a", "no closing quotation mark"},
        {R"(REGEX("[a-"))", "is not a regular expression"},
        {"INT(1, 1 / 0)", "divided by zero"},
        {R"(INT(1, 9) # generate REGEX("1"))", "must name the same command"},
        {"INT(1, 10^(10^9))", "more than 100001 digits"},
        {"INT(1, " + many("(", 9999), "nested too deeply"},
        {"INT(1, 9, a) INT(1, a" + many("+a", 9999) + ")", "nested too deeply"},
        {many("IF(ISEOF) ", 999), "nested too deeply"},
        {"REGEX(\"" + many("(", 9999) + "\")", "nested too deeply"},
        {many("SPACE ", 20'000), "at most 64 KB"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT([&] { std::ignore = Grammar::parse(text); }, testing::ThrowsMessage<Refused>(HasSubstr(message)))
            << text.substr(0, 60);
    }
}

TEST(Checktestdata, StopsAProgramThatWouldNotEnd) {
    for (const char* text : {"SET(a = 10^9999) WHILE(a > 0) SET(b = a * a) END", "REP(10^30) END"}) {
        EXPECT_THAT(parsed(text).fault_in("")->english(), HasSubstr("too much work"));
    }
    EXPECT_THAT(parsed("SET(a = 2) WHILE(a > 0) SET(a = a * a) END").fault_in("")->english(),
                testing::AnyOf(HasSubstr("digits"), HasSubstr("too much work")));
    EXPECT_FALSE(parsed("INT(5, 1)").generate(1, Grammar::Size::small));
}

TEST(Checktestdata, MatchesWithoutBacktracking) {
    EXPECT_FALSE(accepts(parsed(R"(REGEX("(a*)*(a|aa)*b"))"), many("a", 300)));
    EXPECT_TRUE(accepts(parsed(R"(REGEX("[a-z]+( [a-z]+)*"))"), many("word ", 20'000) + "end"));
}

}  // namespace
}  // namespace gavel::problems
