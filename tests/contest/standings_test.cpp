#include "judge/contest/standings.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <random>

#include "judge/contest/reveal.hpp"
#include "judge/contest/review.hpp"
#include "judge/contest/virtual_run.hpp"
#include "tests/contest/records.hpp"

namespace gavel::contest {
namespace {

constexpr auto ac = Verdict::accepted;
constexpr auto wa = Verdict::wrong_answer;
constexpr auto tle = Verdict::time_limit;

TEST(Icpc, ScoresOneProblem) {
    struct Case {
        std::string_view rule;
        std::vector<std::pair<Duration, std::optional<Verdict>>> attempts;
        int solved;
        std::chrono::minutes penalty;
        int pending;
    };
    const std::vector<Case> cases{
        {"unsolved has no penalty", {{5min, wa}}, 0, 0min, 0},
        {"seconds round down", {{119s, ac}}, 1, 1min, 0},
        {"a rejection costs 20", {{10min, tle}, {20min, tle}, {30min, ac}}, 1, 70min, 0},
        {"the same after a rejudge of the first", {{10min, ac}, {20min, tle}, {30min, ac}}, 1, 10min, 0},
        {"a compile error is free", {{5min, Verdict::compile_error}, {9min, ac}}, 1, 9min, 0},
        {"a judge error is pending", {{5min, Verdict::judge_error}, {9min, ac}}, 1, 9min, 1},
        {"nothing is pending after a solve", {{9min, ac}, {12min, {}}}, 1, 9min, 0},
        {"the first moment counts", {{0ms, ac}}, 1, 0min, 0},
        {"the last moment counts", {{5h - 1ms, ac}}, 1, 299min, 0},
        {"the end does not", {{5h, ac}}, 0, 0min, 0},
        {"nor does the time before the start", {{-1ms, ac}}, 0, 0min, 0},
    };
    for (const auto& [rule, history, solved, penalty, pending] : cases) {
        std::vector<Attempt> attempts;
        attempts.reserve(history.size());
        for (const auto& [at, verdict] : history) {
            attempts.push_back(tried('a', 'A', at, verdict));
        }
        const auto row = standings(record_of(1, attempts)).rows.at(0);
        EXPECT_EQ(row.total.solved, solved) << rule;
        EXPECT_EQ(row.total.penalty, penalty) << rule;
        EXPECT_EQ(row.cells[0].pending, pending) << rule;
    }
}

TEST(Icpc, TheEarlierLastSolveBreaksATie) {
    const auto board = standings(record_of(2, {tried('a', 'A', 30min, ac), tried('a', 'B', 70min, ac),
                                               tried('b', 'A', 40min, ac), tried('b', 'B', 60min, ac)}));
    EXPECT_EQ(ranking(board), "1:b 2:a");
    EXPECT_EQ(board.rows[0].total, (Total{2, 100min, 60min, 2}));
    EXPECT_EQ(board.rows[1].total, (Total{2, 100min, 70min, 2}));
}

TEST(Icpc, TiedRowsShareARank) {
    EXPECT_EQ(ranking(standings(record_of(3, {tried('c', 'A', 61s, ac), tried('b', 'A', 119s, ac)}))), "1:b 1:c 3:a");
}

TEST(Standings, TheFirstSolveFollowsARejudge) {
    auto record = record_of(2, {tried('a', 'A', 5min, wa), tried('b', 'A', 6min, ac)});
    EXPECT_TRUE(standings(record).row_of("b")->cells[0].first);
    record.attempts[0].verdict = ac;
    const auto board = standings(record);
    EXPECT_TRUE(board.row_of("a")->cells[0].first);
    EXPECT_FALSE(board.row_of("b")->cells[0].first);
    EXPECT_EQ(board.columns[0], (Column{2, 0, 2, 5min}));
}

TEST(Standings, UnofficialAndDisqualifiedEntrantsTakeNoRankOrFirstSolve) {
    auto record = record_of(3, {tried('a', 'A', 1min, ac), tried('b', 'A', 2min, ac), tried('c', 'A', 3min, ac)});
    record.entrants[0].status = EntrantStatus::disqualified;
    record.entrants[1].status = EntrantStatus::unofficial;
    const auto board = standings(record);
    EXPECT_EQ(ranking(board), "-:b 1:c");
    EXPECT_EQ(board.columns[0].first_solve, 3min);
}

TEST(Standings, TheFreezeBeginsAtItsFirstMoment) {
    const auto record =
        record_of(2, {tried('a', 'A', 4h - 1ms, ac), tried('b', 'A', 4h, ac), tried('b', 'A', 4h + 1min, wa)});
    const auto board = standings(record, {.frozen = true});
    EXPECT_EQ(ranking(board), "1:a 2:b");
    EXPECT_EQ(board.row_of("b")->cells[0], (Cell{.pending = 2, .frozen = true}));
}

TEST(Standings, UpsolvingChangesNoResult) {
    const auto record = record_of(2, {tried('a', 'A', 1h, wa), tried('b', 'B', 2h, ac), tried('a', 'A', 6h, ac)});
    const auto board = standings(record);
    EXPECT_EQ(ranking(board), "1:b 2:a");
    EXPECT_EQ(board.row_of("a")->cells[0], (Cell{.tries = 1, .upsolved = true}));
    EXPECT_EQ(standings(record, {.frozen = true}).row_of("a")->upsolved, 0);
}

TEST(Ioi, AddsTheBestOfEachGroup) {
    const auto board =
        standings(record_of(3,
                            {scored(tried('a', 'A', 1min, wa), 40, 10), scored(tried('a', 'A', 2min, tle), 0, 30),
                             scored(tried('b', 'B', 4h, wa), 10, 60), scored(tried('c', 'A', 1min, wa), 40, 0),
                             scored(tried('c', 'A', 9min, wa), 0, 60)},
                            Rules::ioi));
    EXPECT_EQ(ranking(board), "1:c 2:a 2:b");
    EXPECT_EQ(board.rows[0].total, (Total{1, 0min, 9min, 100}));
    EXPECT_EQ(board.rows[1].total, (Total{0, 0min, 0min, 70}));
}

TEST(Ioi, RoundingErrorsBreakNoTie) {
    const auto record =
        record_of(2, {scored(tried('a', 'A', 1h, wa), 0.3, 0), scored(tried('b', 'A', 1h, wa), 0.1, 0.2)}, Rules::ioi);
    EXPECT_EQ(ranking(standings(record)), "1:a 1:b");
}

TEST(Schedule, ExtendingKeepsAFreezeThatHasBegun) {
    const Schedule schedule{noon, 5h, 1h};
    EXPECT_EQ(schedule.lasting(5h + 30min, noon + 3h).freeze_time(), noon + 4h + 30min);
    EXPECT_EQ(schedule.lasting(5h + 30min, noon + 4h).freeze_time(), noon + 4h);
    EXPECT_EQ(schedule.lasting(5h + 30min, noon + 4h).end(), noon + 5h + 30min);
    EXPECT_EQ((Schedule{noon, 5h, 0h}.lasting(5h + 30min, noon + 6h).freeze), 0h);
}

TEST(Schedule, HasFourPhases) {
    const Schedule schedule{noon, 5h, 1h};
    EXPECT_EQ(schedule.phase(noon - 1ms), Phase::scheduled);
    EXPECT_EQ(schedule.phase(noon), Phase::running);
    EXPECT_EQ(schedule.phase(noon + 4h), Phase::frozen);
    EXPECT_EQ(schedule.phase(noon + 5h), Phase::ended);
}

TEST(Labels, GoOnAfterZ) {
    EXPECT_EQ(default_label(0) + default_label(25) + " " + default_label(26) + " " + default_label(53), "AZ AA BB");
}

TEST(VirtualRun, ReplaysTheOthersAtTheRunnersMinute) {
    auto record = record_of(3, {tried('a', 'A', 10min, ac), tried('b', 'A', 30min, ac), tried('b', 'B', 4h + 10min, ac),
                                tried('c', 'A', 1min, ac)});
    record.contest.thawed = true;
    const VirtualRun run{noon + 24h, noon + 29h};
    const std::vector mine{tried('c', 'A', 1min, ac), tried('c', 'A', 24h + 20min, ac),
                           tried('c', 'B', 28h + 20min, ac), tried('c', 'C', 29h, ac)};
    const auto at = [&](Duration elapsed) {
        return virtual_standings(record, record.entrants[2], mine, run, run.start + elapsed);
    };
    EXPECT_EQ(ranking(at(15min)), "1:a 2:b 2:c");
    EXPECT_EQ(ranking(at(25min)), "1:a 2:c 3:b");
    const auto frozen = at(4h + 30min);
    EXPECT_EQ(ranking(frozen), "1:c 2:a 3:b");
    EXPECT_TRUE(frozen.row_of("b")->cells[1].frozen);
    EXPECT_FALSE(frozen.row_of("c")->cells[1].first);
    EXPECT_EQ(ranking(at(6h)), "1:b 2:c 3:a");

    record.contest.thawed = false;
    EXPECT_FALSE(at(15min).frozen);
    EXPECT_TRUE(at(4h + 30min).frozen && at(6h).frozen);
}

TEST(Reveal, GoesFromTheBottom) {
    const auto reveal =
        plan_reveal(record_of(3, {tried('a', 'A', 1h, ac), tried('a', 'C', 4h, wa), tried('c', 'A', 4h, ac),
                                  tried('c', 'B', 4h, ac), tried('b', 'B', 4h, wa)}));
    std::vector<std::tuple<int, int, int>> moves;
    moves.reserve(reveal.steps.size());
    for (const auto& step : reveal.steps) {
        moves.emplace_back(step.from, step.to, step.problem);
    }
    EXPECT_EQ(moves, (std::vector<std::tuple<int, int, int>>{{2, 1, 0}, {2, 2, 1}, {1, 0, 1}, {1, 1, 2}}));
}

TEST(Review, CountsTriesSolvesAndProgress) {
    const auto result =
        review(record_of(2, {tried('a', 'A', 5min, wa), tried('a', 'A', 9min, ac), tried('b', 'A', 7min, wa),
                             tried('a', 'B', 1h, ac), tried('b', 'A', 6h, ac)}),
               1);
    ASSERT_EQ(result.leaders.size(), 1U);
    EXPECT_EQ(result.leaders[0].points, (std::vector<ProgressPoint>{{9min, 1}, {1h, 2}}));
    const auto& problem = result.problems[0];
    EXPECT_EQ(std::tuple(problem.submissions, problem.tried_by, problem.upsolved_by), std::tuple(3, 2, 1));
    EXPECT_EQ(problem.verdicts, (std::map<Verdict, int>{{ac, 1}, {wa, 2}}));
    EXPECT_EQ(problem.solves, std::vector<Duration>{9min});
}

RC_GTEST_PROP(Standings, DoNotDependOnTheOrderInWhichVerdictsArrive, ()) {
    const auto record = random_record();
    auto arriving = record;
    std::ranges::shuffle(arriving.attempts, std::mt19937{static_cast<unsigned>(below(1'000'000))});
    RC_ASSERT(contents(standings(arriving)) == contents(standings(record)));
    RC_ASSERT(contents(standings(arriving, {.frozen = true})) == contents(standings(record, {.frozen = true})));
}

RC_GTEST_PROP(Standings, InPublicDoNotDependOnAnyFrozenVerdict, ()) {
    const auto record = random_record();
    auto other = record;
    for (auto& attempt : other.attempts) {
        if (attempt.at >= 4h) {
            attempt = with_random_verdict(attempt);
        }
    }
    RC_ASSERT(contents(standings(other, {.frozen = true})) == contents(standings(record, {.frozen = true})));
}

RC_GTEST_PROP(Reveal, EndsAtTheTrueBoard, ()) {
    const auto record = random_record();
    const auto reveal = plan_reveal(record);
    RC_ASSERT(contents(board_after(reveal, reveal.steps.size(), record.contest)) ==
              contents(standings(record, {.until = 5h - 1ms})));
}

}  // namespace
}  // namespace gavel::contest
