#include "judge/pipeline/check/differences.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace gavel::tests {
namespace {

constexpr pipeline::ComparisonRules by_lines{.case_sensitive = true, .line_by_line = true};

std::string with_brackets(std::string_view text, const std::vector<Span>& marks) {
    std::string shown;
    for (const MarkedLine& line : marked_lines_of(text, marks)) {
        for (const MarkedLine::Part& part : line.parts) {
            shown += part.marked ? "[" + part.text + "]" : part.text;
        }
        shown += '|';
    }
    return shown;
}

TEST(Differences, AreNamedAndMarked) {
    using enum pipeline::Difference::Kind;
    struct Case {
        std::string_view output;
        std::string_view answer;
        std::vector<pipeline::Difference::Kind> kinds;
        std::string_view marked;
    };
    const std::vector<Case> cases{
        {"Negitive\n", "Negative\n", {spelling}, "Neg[i]tive|"},
        {"Possible\n", "Impossible\n", {words}, "[Possible]|"},
        {"yes\n", "Yes\n", {letter_case}, "[y]es|"},
        {"1, 2 \n", "1 2\n", {punctuation}, "1[,] 2 |"},
        {"1\t2\n", "1 2\n", {spacing}, "1[→]2|"},
        {"123\n", "12 3\n", {spacing}, "123|"},
        {"1\n2\n", "1 2\n", {line_breaks}, "1[↵]|2|"},
        {"2.333333\n", "2.33\n", {decimals}, "2.33[3333]|"},
        {"2\n", "2.33\n", {value}, "[2]|"},
        {"1:2\n", "1:02\n", {leading_zeros}, "1:2|"},
        {"-5\n", "5\n", {minus}, "[-]5|"},
        {"Give 3 numbers\n3\n", "3\n", {words}, "[Give␣3␣numbers↵]|3|"},
        {"n?\n7\n", "5\n", {words, value}, "[n?↵]|[7]|"},
        {"没有\n", "没用\n", {words}, "[没有]|"},
    };
    for (const auto& [output, answer, kinds, marked] : cases) {
        const auto differences = differences_between(by_lines, output, answer);
        std::vector<pipeline::Difference::Kind> found;
        std::ranges::transform(differences, std::back_inserter(found), &pipeline::Difference::kind);
        EXPECT_EQ(found, kinds) << output;
        EXPECT_EQ(with_brackets(output, marks_for(differences, output, answer).output), marked);
    }
}

TEST(Differences, LeaveOutWhatTheRulesForgive) {
    const auto differences = pipeline::differences_between({.absolute_tolerance = 0.1}, "YES  1.01\n7", "yes 1.0 8\n");
    ASSERT_EQ(differences.size(), 1);
    EXPECT_EQ(differences.front().kind, pipeline::Difference::Kind::value);
}

TEST(Differences, TurnTheOutputIntoTheAnswer) {
    const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string{"aAb01-., \n"}));
    EXPECT_TRUE(rc::check([&] {
        const std::string output = *text;
        const std::string answer = *text;
        const auto differences =
            pipeline::differences_between({.case_sensitive = true, .space_change_sensitive = true}, output, answer);
        const pipeline::Marks marks = marks_for(differences, output, answer);
        std::string mended = output;
        for (std::size_t i = differences.size(); i-- > 0;) {
            mended.replace(marks.output[i].begin, marks.output[i].in(output).size(), marks.answer[i].in(answer));
        }
        RC_ASSERT(mended == answer);
    }));
}

}  // namespace
}  // namespace gavel::tests
