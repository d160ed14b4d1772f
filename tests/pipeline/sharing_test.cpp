// One submission's tests in several slots, or in several turns.
#include <fmt/format.h>

#include <random>

#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

class SharedTests : public PipelineTest {
protected:
    // Its input is how many milliseconds to sleep, and what to print.
    const Source sleeper{"c", R"(#include <stdio.h>
        #include <unistd.h>
        int main() { int ms, out; scanf("%d %d", &ms, &out); usleep(1000 * ms); printf("%d\n", out); })"};

    Options with_a_spare(Coverage coverage) {
        return {.coverage = coverage,
                .on_test = [this](const TestResult& test) { reported += test.name + " "; },
                .lender = SpareSlots{.borrow = [this]() -> std::shared_ptr<Pipeline> {
                                         if (lent.exchange(true)) {
                                             return nullptr;
                                         }
                                         ++loans;
                                         return {&spare, [this](Pipeline*) { lent = false; }};
                                     },
                                     .wanted = [this] { return wanted; }}};
    }

    Pipeline spare{environment, fetch};
    std::atomic<bool> lent = false;
    bool wanted = false;
    int loans = 0;
    std::string reported;
};

TEST_F(SharedTests, GiveTheResultOfASerialRun) {
    std::mt19937 random{17};  // NOLINT(cert-msc51-cpp)
    task.definition.groups = {
        {"a", 20}, {"b", 30, problems::Aggregation::sum}, {"c", 50, problems::Aggregation::all, {"a"}}};
    for (int round = 0; round < 6; ++round) {
        task.tests.clear();
        add_test("60 1", "1", {.name = "first", .group = "a"});
        for (int i = 1; i < 12; ++i) {
            add_test(fmt::format("{} {}", random() % 25, random() % 5 == 0 ? 0 : 1), "1",
                     {.name = std::to_string(i), .group = task.definition.groups.at(i / 4).name});
        }
        const auto coverage = round == 0 ? Coverage::every_test : Coverage::until_decided;
        const Result serial = judge(sleeper, coverage);
        reported.clear();
        const Result shared = pipeline().judge(task, sleeper, with_a_spare(coverage));
        std::string names;
        for (const TestResult& test : serial.tests) {
            names += test.name + " ";
        }
        EXPECT_EQ(reported, names);
        EXPECT_EQ(verdicts_of(shared), verdicts_of(serial));
        EXPECT_EQ(std::pair(shared.verdict, shared.score), std::pair(serial.verdict, serial.score));
    }
    EXPECT_GT(loans, 0);
    EXPECT_FALSE(lent);
}

TEST_F(SharedTests, GiveTheResultOfASerialRunThoughTheJudgingGivesWayAfterEachTest) {
    std::mt19937 random{23};  // NOLINT(cert-msc51-cpp)
    int turns = 0;
    for (int round = 0; round < 8; ++round) {
        task.definition.groups.clear();
        if (round >= 4) {
            task.definition.groups = {
                {"a", 20}, {"b", 30, problems::Aggregation::sum}, {"c", 50, problems::Aggregation::all, {"a"}}};
        }
        task.tests.clear();
        for (int i = 0; i < 9; ++i) {
            add_test(fmt::format("0 {}", random() % 4 == 0 ? 0 : 1), "1",
                     {.name = std::to_string(i), .group = round >= 4 ? task.definition.groups.at(i / 3).name : ""});
        }
        const auto coverage = static_cast<Coverage>(round % 4);
        const Result serial = judge(sleeper, coverage);
        reported.clear();
        Options options = with_a_spare(coverage);
        options.earlier.use.time = lead_before_giving_way;
        options.should_give_way = [](const SlotUse&) { return true; };
        std::optional<Result> result;
        for (; !result; ++turns) {
            try {
                result = pipeline().judge(task, sleeper, options);
            } catch (const GaveWay& pause) {
                ASSERT_GT(pause.progress.tests.size(), options.earlier.tests.size());
                options.earlier = pause.progress;
            }
        }
        std::string names;
        for (const TestResult& test : serial.tests) {
            names += test.name + " ";
        }
        EXPECT_EQ(reported, names) << "each test runs once";
        EXPECT_EQ(verdicts_of(*result), verdicts_of(serial));
        EXPECT_EQ(std::pair(result->verdict, result->score), std::pair(serial.verdict, serial.score));
    }
    EXPECT_GT(turns, 16);
}

TEST_F(SharedTests, EndAtTheFirstFailureWhenNothingElseCounts) {
    task.definition.groups = {{"a", 40}, {"b", 60}};
    add_test("0 0", "1", {.name = "1", .group = "a"});
    add_test("0 1", "1", {.name = "2", .group = "b"});
    EXPECT_EQ(verdicts_of(judge(sleeper, Coverage::until_decided)), "WA AC");
    EXPECT_EQ(verdicts_of(judge(sleeper, Coverage::until_failure)), "WA");
}

TEST_F(SharedTests, GiveAWantedSlotBackAfterEachTest) {
    for (int i = 0; i < 10; ++i) {
        add_test(i % 2 == 0 ? "1 1" : "100 1", "1");
    }
    wanted = true;
    EXPECT_EQ(pipeline().judge(task, sleeper, with_a_spare(Coverage::until_decided)).verdict, Verdict::accepted);
    EXPECT_GT(loans, 1);
}

TEST_F(SharedTests, LeaveIdleSlotsToOthersOnceTheProgramHasRunIntoALimit) {
    for (int i = 0; i < 4; ++i) {
        add_test("60 1", "1");
    }
    Options options = with_a_spare(Coverage::every_test);
    options.should_give_way = [](const SlotUse&) { return false; };
    options.earlier.use.over_limit = true;
    EXPECT_EQ(verdicts_of(pipeline().judge(task, sleeper, options)), "AC AC AC AC");
    EXPECT_EQ(loans, 0);

    options.earlier.use.over_limit = false;
    EXPECT_EQ(verdicts_of(pipeline().judge(task, sleeper, options)), "AC AC AC AC");
    EXPECT_GT(loans, 0);
}

}  // namespace gavel::pipeline
