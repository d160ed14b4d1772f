#include "judge/contest/best_outputs.hpp"

#include <gtest/gtest.h>

#include "judge/contest/grades.hpp"
#include "judge/model/source.hpp"
#include "tests/contest/records.hpp"

namespace gavel::contest {
namespace {

// To a task with one group of two tests, worth 100. It comes with no score of its own, as in a group of minimums.
Attempt outputs_sent(char who, Duration at, double first, double second,
                     problems::Aggregation aggregation = problems::Aggregation::min) {
    Attempt attempt = tried(who, 'A', at, Verdict::wrong_answer);
    attempt.language = outputs_language;
    attempt.groups = std::make_shared<const std::vector<GroupScore>>(
        std::vector<GroupScore>{{"all", 0, 100, {{"1", first}, {"2", second}}, aggregation}});
    return attempt;
}

TEST(BestOutputs, GroupsAreScoredFromTheBestOfEachTest) {
    using enum problems::Aggregation;
    for (const auto& [aggregation, score] : {std::pair{all, 0}, {sum, 65}, {min, 50}, {product, 40}, {points, 100}}) {
        const std::vector attempts{outputs_sent('a', 1min, 0.8, 0, aggregation),
                                   outputs_sent('a', 2min, 0.1, 0.5, aggregation),
                                   outputs_sent('a', 3min, 0, 0, aggregation)};
        for (const Rules rules : {Rules::ioi, Rules::oi}) {
            EXPECT_DOUBLE_EQ(standings(record_of(1, attempts, rules)).rows.at(0).total.score, score);
        }
    }
}

TEST(BestOutputs, TheAttemptThatCompletesThemSolvesTheProblem) {
    const Board board = standings(
        record_of(2, {outputs_sent('a', 5min, 1, 0), outputs_sent('b', 6min, 0, 1), outputs_sent('a', 9min, 0, 1)}));
    EXPECT_EQ(board.row_of("a")->total.penalty, 29min);
    EXPECT_EQ(board.row_of("b")->total.solved, 0);
}

TEST(BestOutputs, NeitherTheFreezeNorUpsolvingShowsInTheScore) {
    const Record record = record_of(
        1, {outputs_sent('a', 1h, 1, 0.2), outputs_sent('a', 270min, 0, 0.5), outputs_sent('a', 6h, 0, 1)}, Rules::ioi);
    EXPECT_EQ(standings(record, {.frozen = true}).rows.at(0).total.score, 20);
    EXPECT_EQ(standings(record).rows.at(0).total.score, 50);
    EXPECT_TRUE(standings(record).rows.at(0).cells.at(0).upsolved);
}

TEST(BestOutputs, LateHomeworkLosesItsPenalty) {
    Record record = record_of(2,
                              {outputs_sent('a', 1h, 1, 0), outputs_sent('a', 2h, 0, 1), outputs_sent('b', 1h, 1, 0),
                               outputs_sent('b', 6h, 0, 1)},
                              Rules::ioi);
    record.contest.kind = Kind::homework;
    record.contest.late_period = 2h;
    record.contest.late_penalty = 20;
    const std::vector<Grade> graded = grades(record);
    EXPECT_EQ(graded.at(0).marks.at(0).score, 100);
    EXPECT_TRUE(graded.at(0).marks.at(0).solved);
    EXPECT_EQ(graded.at(1).marks.at(0).score, 80);
}

}  // namespace
}  // namespace gavel::contest
