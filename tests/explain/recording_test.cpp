#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "judge/explain/record/loops.hpp"
#include "judge/explain/record/recording_format.hpp"
#include "judge/explain/task/step_counts.hpp"

namespace gavel::explain {
namespace {

// Spaces stand for tabs.
Recording recording_of(std::string lines, std::string_view output = "") {
    std::ranges::replace(lines, ' ', '\t');
    return read_recording(with_output(lines, output));
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) {
        all += text;
    }
    return all;
}

StepCounts counts_of(const std::vector<std::int64_t>& by_number) {
    StepCounts counts;
    for (std::size_t number = 0; number < by_number.size(); ++number) {
        if (by_number[number] > 0) {
            counts[{"main.c", static_cast<int>(number)}] = by_number[number];
        }
    }
    return counts;
}

TEST(Recordings, TellWhatRanWhatWasReadAndWhichStepPrinted) {
    const Recording recording = recording_of(
        "step /in/program/main.c 3 2 0 0\ncall 1 main\nvalue n 2\nlist v 5 ?\nlist empty\n"
        "step /in/program/main.c 4 2 3 0\nstep /in/program/lib/a.c 9 2 4 1\n"
        "ran /in/program/main.c 3 0 1\nran /in/program/lib/a.c 9 1 0\nend exited 2\n",
        "abcd!");
    EXPECT_EQ(recording.steps.at(0).calls.at(0).variables.at(1).values, (std::vector<std::string>{"5", "?"}));
    EXPECT_TRUE(recording.steps.at(0).calls.at(0).variables.at(2).values.empty());
    EXPECT_EQ(recording.step_printing(2), 1U);
    EXPECT_EQ(recording.step_printing(3), 2U);
    EXPECT_EQ(recording.step_printing(4), std::nullopt);
    EXPECT_TRUE(recording.ran(9) && recording.ran(9, "lib/a.c") && !recording.ran(9, "main.c") && !recording.ran(5));
    EXPECT_EQ(recording.counts, counts_of({1}));
    EXPECT_EQ(recording.unread("2\n5 6\n"), "5 6");
}

TEST(Recordings, StayWithinTheirLimitsWhateverAProgramWrites) {
    const Recording recording = recording_of(
        "value orphan 1\n" + repeated("step a -5 99999999999999999999999 70 x\n", 5000) + repeated("call 1 f\n", 5) +
            repeated("list v" + repeated(" 1", 100) + "\n", 100) + repeated("call 1 f\n", 100) + "end exi",
        "ab");
    ASSERT_EQ(recording.steps.size(), 2 * most_early_steps + 1);
    const Recording::Step& last = recording.steps.back();
    EXPECT_EQ(last.at.line, 0);
    EXPECT_EQ(last.printed, 2U);
    EXPECT_EQ(last.calls.size(), 8U);
    EXPECT_EQ(last.calls.at(4).variables.size(), 30U);
    EXPECT_EQ(last.calls.at(4).variables.at(0).values.size(), 25U);
    EXPECT_EQ(recording.ending, Recording::Ending::unknown);
}

TEST(Recordings, PutTheLoopAtTheTopOfTheOutermostCall) {
    const Recording recording = recording_of("repeats a 2 2 1\nrepeats a 8 1 0\nrepeats a 7 1 0\nend stopped 0\n");
    EXPECT_EQ(recording.loop, (SourceLine{"a", 7}));
    EXPECT_EQ(recording.failing_read_in_loop, (SourceLine{"a", 2}));
}

TEST(Loops, AreFoundWithTheirConditions) {
    struct Case {
        std::string_view source;
        Syntax syntax;
        int top;
        int line;  // 0 for no loop.
        std::string_view condition;
    };
    const std::vector<Case> cases{
        {"while (v[i] < (n)) {}", Syntax::c_like, 1, 1, "v[i] < (n)"},
        {"for (int i = f(0); i < n; i--)\n  x++;", Syntax::c_like, 1, 1, "i < n"},
        {"while (1)\n{\n  // for\n  x++;\n}", Syntax::c_like, 4, 1, "1"},
        {"do {\n  x++;\n} while (x);", Syntax::c_like, 2, 1, ""},
        {"while s[1:] and i < n:\n  pass", Syntax::python, 1, 1, "s[1:] and i < n"},
        {"int f() {\n  return f() + f();\n}", Syntax::c_like, 2, 0, ""},
    };
    for (const auto& [source, syntax, top, line, condition] : cases) {
        const Loop loop{source, syntax, {"a", top}};
        EXPECT_EQ(loop.is_found() ? loop.start().line : 0, line) << source;
        EXPECT_EQ(loop.condition(), condition) << source;
    }
}

TEST(Loops, NameOnlyValuesThatAreSeenToStay) {
    const Loop loop{"while (i < n) {}", Syntax::c_like, {"a", 1}};
    const std::string round = "step a 1 0 0 0\ncall 0 \nvalue n 3\ncall 1 main\nvalue i 0\n";
    EXPECT_EQ(loop.unchanging_values(recording_of(repeated(round, 40))), "i = 0, n = 3");
    EXPECT_FALSE(loop.unchanging_values(recording_of(repeated(round, 4))));
    EXPECT_FALSE(loop.unchanging_values(recording_of(repeated(round, 40) + "value i 1\n")));
    EXPECT_FALSE(loop.unchanging_values(recording_of(repeated(round, 40) + "call 9 deeper\nvalue i 0\n")));
}

TEST(StepCounting, KeepsWhatHoldsOnEveryTest) {
    // Steps 0 and 1 go together, 2 runs once, 3 never, and 4 and 5 were seen too seldom to tell.
    const std::vector tests{counts_of({2, 2, 1, 0, 1, 1}), counts_of({7, 7, 1}), counts_of({4, 4, 1})};
    EXPECT_FALSE(departs_from(tests, counts_of({9, 9, 1, 0, 3})));
    const std::vector<std::vector<std::int64_t>> others{{9, 8, 1}, {9, 0, 1},    {9, 9, 2},
                                                        {9, 9},    {9, 9, 1, 1}, {0, 0, 1, 0, 0, 0, 1}};
    for (const auto& counts : others) {
        EXPECT_TRUE(departs_from(tests, counts_of(counts))) << testing::PrintToString(counts);
    }
    EXPECT_FALSE(departs_from({}, counts_of({1})));
}

}  // namespace
}  // namespace gavel::explain
