#include "judge/pipeline/runner.hpp"

#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

using sandbox::Ending;

TEST(Runner, RepeatsOnlyWhatTheHostMayHaveCaused) {
    const sandbox::Outcome fast{.cpu_time = 990ms};
    const sandbox::Outcome close{.cpu_time = 1090ms};
    const sandbox::Outcome slow{.ending = Ending::cpu_limit, .cpu_time = 1101ms};
    const sandbox::Outcome asleep{.ending = Ending::wall_limit};
    const sandbox::Outcome starved{.ending = Ending::wall_limit, .starved = true};
    struct Case {
        std::string_view rule;
        std::vector<sandbox::Outcome> runs;
        Ending expected;
    };
    const std::vector<Case> cases{
        {"in time", {fast}, Ending::exited},
        {"well over", {slow}, Ending::cpu_limit},
        {"well over, though it ended by itself", {{.cpu_time = 1200ms}}, Ending::cpu_limit},
        {"just over, then in time", {close, fast}, Ending::exited},
        {"just over each time", {close, close, close}, Ending::cpu_limit},
        {"asleep", {asleep}, Ending::wall_limit},
        {"starved, then in time", {starved, starved, fast}, Ending::exited},
    };
    for (const Case& one : cases) {
        std::size_t count = 0;
        const auto outcome = run_timed({.cpu_time = 1s}, [&](const sandbox::Limits& limits) {
            EXPECT_EQ(limits.cpu_time, 1100ms);
            return one.runs.at(count++);
        });
        EXPECT_EQ(outcome.ending, one.expected) << one.rule;
        EXPECT_EQ(count, one.runs.size()) << one.rule;
    }
}

TEST(Runner, LastingStarvationIsTheJudgesFault) {
    std::vector<std::chrono::milliseconds> walls;
    const auto starve = [&](const sandbox::Limits& limits) {
        walls.push_back(limits.wall_time);
        return sandbox::Outcome{.ending = Ending::wall_limit, .starved = true};
    };
    EXPECT_THROW(std::ignore = run_timed({.wall_time = 1s}, starve), sandbox::Failure);
    EXPECT_THAT(walls, testing::ElementsAre(1s, 4s, 16s));
}

TEST(Runner, OutlivesADeadHelperButNotForEver) {
    int deaths = 2;
    const auto attempt = [&](const sandbox::Limits&) {
        if (deaths-- > 0) {
            throw sandbox::HelperDied{"killed"};
        }
        return sandbox::Outcome{.exit_code = 7};
    };
    EXPECT_EQ(run_reliably({}, attempt).exit_code, 7);
    deaths = 3;
    EXPECT_THROW(std::ignore = run_reliably({}, attempt), sandbox::HelperDied);
}

}  // namespace gavel::pipeline
