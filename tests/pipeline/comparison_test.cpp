#include "judge/pipeline/check/comparison.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/core.h>
#include <rapidcheck.h>

#include <cmath>
#include <iterator>
#include <sstream>

#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

class Comparing : public testing::Test {
protected:
    // Empty when they match.
    std::string difference(const std::string& output, const std::string& answer, const config::Words& flags = {},
                           std::size_t piece = 4096) const {
        write_file(scratch_.path() / "answer", answer);
        Comparison comparison{comparison_rules(flags), scratch_.path() / "answer"};
        for (std::size_t at = 0; at < output.size(); at += piece) {
            comparison.feed(std::string_view{output}.substr(at, piece));
        }
        return comparison.finish().value_or(Message{}).english();
    }

private:
    TemporaryDirectory scratch_;
};

TEST_F(Comparing, FollowsOtherJudgesRulesAboutLines) {
    const config::Words cms{"words_by_line"};
    const config::Words dmoj{"words_by_line", "any_empty_lines"};
    const config::Words stripped{"line_by_line", "same_line_count"};
    const config::Words strict{"space_change_sensitive", "optional_last_line_end"};
    for (const auto& [output, flags, same] :
         std::vector<std::tuple<std::string, config::Words, bool>>{{" 1\t2 \n 3\n\n", cms, true},
                                                                   {"1 2 3\n", cms, false},
                                                                   {"1 2\n\n3\n", cms, false},
                                                                   {"\n1  2\n\n \n3", dmoj, true},
                                                                   {"1 2 3\n", dmoj, false},
                                                                   {"1\n2\n3\n", dmoj, false},
                                                                   {"1 2 \n3 \n", stripped, true},
                                                                   {"1 2\n3", stripped, false},
                                                                   {"1 2\n3\n\n", stripped, false},
                                                                   {"1 2\n3", strict, true},
                                                                   {"1 2\n3\n", strict, true},
                                                                   {"1 2 \n3\n", strict, false}}) {
        for (const std::size_t piece : {1, 2, 3, 99}) {
            EXPECT_EQ(difference(output, "1 2\n3\n", flags, piece).empty(), same) << output << flags.back() << piece;
        }
    }
}

TEST_F(Comparing, FollowsTheFlags) {
    struct Case {
        std::string output;
        std::string answer;
        config::Words flags;
        bool same;
    };
    const config::Words absolute{"float_absolute_tolerance", "0.1"};
    const config::Words relative{"float_relative_tolerance", "1e-2"};
    const config::Words either{"float_tolerance", "0.01"};
    const config::Words lines{"case_sensitive", "line_by_line"};
    const std::vector<Case> cases{
        {"7 \n11", "7\n11\n", {}, true},
        {"7\n11\n", "7\r\n11\r\n", {}, true},
        {"", "\n", {}, true},
        {"yes", "YES", {}, true},
        {"yes", "YES", {"case_sensitive"}, false},
        {"1 2\n", "1 2\n", {"space_change_sensitive"}, true},
        {"1  2\n", "1 2\n", {"space_change_sensitive"}, false},
        {"1 2", "1 2\n", {"space_change_sensitive"}, false},
        {"1 2 \r\n3\r\n\r\n", "1 2\n3", lines, true},
        {"1\n2\n", "1 2\n", lines, false},
        {"1  2\n", "1 2\n", lines, false},
        {" 1\n", "1\n", lines, false},
        {"1\n\n2\n", "1\n2\n", lines, false},
        {"1.01\n2\n", "1\n2\n", {"line_by_line", "float_tolerance", "0.1"}, true},
        {"1.0", "1", {}, false},
        {"1.05", "1", absolute, true},
        {"1.2", "1", absolute, false},
        {"+1.005e3", "1000", relative, true},
        {"0.001", "0", relative, false},
        {"0.001 1005", "0 1000", either, true},
        {"nan", "1", either, false},
        {"0x1", "1", either, false},
        {"1e99999", "1", either, false},
        {"1-", "1", either, false},
        {std::string{"1\0", 2}, "1", either, false},
        {"NaN word", "nan word", either, true},
    };
    for (const auto& [output, answer, flags, same] : cases) {
        for (const std::size_t piece : {1, 100}) {
            EXPECT_EQ(difference(output, answer, flags, piece).empty(), same) << output << " against " << answer;
        }
    }
}

TEST_F(Comparing, AutoTakesNumbersAsTheAnswersSuggest) {
    using enum problems::Numbers;
    struct Case {
        problems::Numbers numbers;
        std::string output;
        std::string answer;
        bool same;
    };
    const std::vector<Case> cases{
        {whole, "abc", "ABC", false},
        {whole, "*\n* *", " *\n* *", false},
        {whole, " * \n* *\n\n", " *\n* *", true},
        {whole, "80.0", "80", false},
        {whole, "2.33333", "2.3333333333333335", true},
        {fixed_places, "Total: 4.5", "Total: 4.50", false},
        {fixed_places, "4.500", "4.50", false},
        {fixed_places, "4", "4.00", false},
        {fixed_places, "3.00", "3", false},
        {fixed_places, "12345.68", "12345.67", false},
        {fixed_places, "-0.00", "0.00", true},
        {fixed_places, "x=0.00,", "x=-0.00,", true},
        {fixed_places, "-0.01", "0.01", false},
        {fixed_places, "-0.0", "0.00", false},
        {by_value, "2.33333", "2.3333333333333335", true},
        {by_value, "2.3333333333333335", "2.33333", true},
        {by_value, "2.33", "2.3333333333333335", false},
        {by_value, "2.3333", "2.3333333333333335", false},
        {by_value, "80", "80.0", true},
        {by_value, "80.000000", "80", true},
        {by_value, "-0", "0.0", true},
        {by_value, "-80", "80.0", false},
        {by_value, "1.23457e+06", "1234567.5", true},
        {by_value, "1.23456785E7", "12345678.5", true},
        {by_value, "1e-05", "0.00001", true},
        {by_value, "0.000123", "0.000123456789", true},
        {by_value, "0.0001", "0.000123456789", false},
        {by_value, "100.099998", "100.1", true},
        {by_value, "5.55112e-17", "0.0", true},
        {by_value, "0", "6.62607e-34", false},
        {by_value, "1000001", "1000000", false},
        {by_value, "1000001.0", "1000000.0", false},
        {by_value, "1e+06", "1000001", false},
        {by_value, "123456789012345678901234567891", "123456789012345678901234567890", false},
        {by_value, "7", "007", false},
        {by_value, "1:5.5", "1:05.5", false},
        {by_value, "min=1.5,max=3.", "min=1.500000,max=3.000000.", true},
        {by_value, "平均分：80分", "平均分：80.0分", true},
        {by_value, "Min=1.5", "min=1.5", false},
        {by_value, "1.5  2", "1.5 2.0", false},
        {by_value, "10.0.1.1", "10.0.1.10", false},
        {by_value, "3e2", "300", false},
        {by_value, "nan", "1.5", false},
        {by_value, "1.0e99999", "2.0e99999", false},
    };
    for (const auto& [numbers, output, answer, same] : cases) {
        const auto flags = problems::with_numbers(problems::auto_comparison(), numbers);
        EXPECT_EQ(difference(output, answer, flags, 1).empty(), same) << output << " against " << answer;
        EXPECT_EQ(Comparison::accepts(comparison_rules(flags), output, answer), same)
            << output << " against " << answer;
    }
}

TEST_F(Comparing, AToleranceOverrulesAuto) {
    const auto flags = [](const char* tolerance) {
        return config::Words{"auto_by_value", "float_tolerance", tolerance};
    };
    EXPECT_EQ(difference("x=2.33", "x=2.3333333", flags("0.01")), "");
    EXPECT_NE(difference("2.33333", "2.3333333333", flags("1e-9")), "");
}

TEST_F(Comparing, ByValueTheUsualWaysToPrintANumberAgreeAndAnotherNumberDoesNot) {
    const ComparisonRules rules{.numbers = problems::Numbers::by_value};
    EXPECT_TRUE(rc::check([&] {
        const double value = *rc::gen::inRange(1, 1'000'000'000) / 7.0 * std::pow(10, *rc::gen::inRange(-8, 4));
        const std::vector printed{fmt::format("{:g}", value), fmt::format("{:.17e}", value),
                                  fmt::format("{:f}", value)};
        for (const std::string& answer : printed) {
            for (const std::string& output : printed) {
                RC_ASSERT(Comparison::accepts(rules, output, answer));
            }
            RC_ASSERT(!Comparison::accepts(rules, fmt::format("{:.17e}", value * 1.0001 + 2e-6), answer));
        }
    }));
}

TEST_F(Comparing, LineByLineIsEqualityOfTrimmedLines) {
    const auto trimmed_lines = [](const std::string& text) {
        std::istringstream stream{text};
        std::string kept;
        for (std::string line; std::getline(stream, line);) {
            kept += line.substr(0, line.find_last_not_of(" \r") + 1) + '\n';
        }
        return kept.substr(0, kept.find_last_not_of('\n') + 1);
    };
    EXPECT_TRUE(rc::check([&] {
        const auto text = [](std::size_t length) {
            return *rc::gen::container<std::string>(length, rc::gen::element('a', 'a', ' ', '\r', '\n'));
        };
        const std::string start = text(4);
        const std::string end = text(*rc::gen::inRange<std::size_t>(0, 4));
        const std::string output = start + text(*rc::gen::inRange<std::size_t>(0, 3)) + end;
        const std::string answer = start + text(*rc::gen::inRange<std::size_t>(0, 3)) + end;
        for (const std::size_t piece : {1, 3, 100}) {
            RC_ASSERT(difference(output, answer, {"line_by_line"}, piece).empty() ==
                      (trimmed_lines(output) == trimmed_lines(answer)));
        }
    }));
}

TEST_F(Comparing, SaysWhereTheFirstDifferenceIs) {
    EXPECT_EQ(difference("1\n2\n34\n9", "1\n2\n3\n4"), R"(line 3: expected "3", found "34")");
    EXPECT_EQ(difference("1\n", "1\n2\n"), R"(line 2: expected "2", found the end of the output)");
    EXPECT_EQ(difference("1 2", "1"), R"(line 1: expected the end of the output, found "2")");
}

TEST_F(Comparing, TokensMayBeLongerThanAnyBuffer) {
    const std::string token(200'000, 'a');
    EXPECT_EQ(difference(token, " " + token + "\n"), "");
    EXPECT_NE(difference(token + "b", token + "c"), "");
    EXPECT_NE(difference(token, token + "a"), "");
    EXPECT_LT(difference(token + "a", token).size(), 200U);
}

TEST_F(Comparing, RefusesFlagsThatItDoesNotKnow) {
    for (const config::Words& flags : {config::Words{"fuzzy"}, {"float_tolerance"}, {"float_tolerance", "tiny"}}) {
        EXPECT_THROW(std::ignore = comparison_rules(flags), Refused);
    }
}

TEST_F(Comparing, AgreesWithComparingWholeTexts) {
    EXPECT_TRUE(rc::check([&](bool strict_case, bool strict_space) {
        const auto text = rc::gen::container<std::string>(rc::gen::element('a', 'A', 'b', ' ', '\n'));
        const std::string start = *text;
        const std::string end = *text;
        const std::string output = start + *rc::gen::resize(2, text) + end;
        const std::string answer = start + *rc::gen::resize(2, text) + end;
        const auto normal = [&](const std::string& whole) {
            std::istringstream stream{strict_case ? whole : boost::to_lower_copy(whole)};
            return strict_space ? config::Words{stream.str()}
                                : config::Words{std::istream_iterator<std::string>{stream}, {}};
        };
        config::Words flags;
        flags.insert(flags.end(), strict_case ? 1 : 0, "case_sensitive");
        flags.insert(flags.end(), strict_space ? 1 : 0, "space_change_sensitive");
        RC_ASSERT(difference(output, answer, flags, *rc::gen::inRange(1, 9)).empty() ==
                  (normal(output) == normal(answer)));
    }));
}

}  // namespace gavel::pipeline
