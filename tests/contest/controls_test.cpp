// What a coach's controls do to a contest's results.
#include "judge/model/score.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/effects.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/sheets/roster.hpp"
#include "judge/sheets/spreadsheet.hpp"
#include "tests/contest/club.hpp"

namespace gavel::contest {
namespace {

using Controls = Club;

// One letter for each of five hidden tests: passed (+) or failed (-).
Result five_tests(std::string_view outcomes) {
    Result result{.verdict = Verdict::wrong_answer,
                  .tests = {{.name = "sample", .sample = true, .verdict = Verdict::accepted, .fraction = 1}}};
    for (const char outcome : outcomes) {
        const bool passed = outcome == '+';
        result.tests.push_back({.name = std::to_string(result.tests.size()),
                                .verdict = passed ? Verdict::accepted : Verdict::wrong_answer,
                                .fraction = passed ? 1.0 : 0.0});
        result.score += passed ? 20 : 0;
    }
    return result;
}

TEST_F(Controls, WithoutGroupsTheBestOfEachTestCountsAndEveryFailureIsReviewed) {
    create("c", {.rules = "ioi", .problems = "sum:2"});
    for (const char* outcomes : {"-+++-", "+-++-"}) {
        try_submit(at(1min, ann), {.problem = "sum"});
        finish_next(five_tests(outcomes));
    }
    EXPECT_EQ(service::scoreboard(app, at(1h), "c")->board.rows.at(0).total.score, 2 * 80);
    const auto failed = service::review_contest(app, at(1h, coach), "c").problems.at(0).failed_tests;
    ASSERT_EQ(failed.size(), 3U);
    EXPECT_EQ(std::tie(failed[0].name, failed[0].failures), std::tuple("5", 2));
}

TEST_F(Controls, EndingOrShorteningDoesNotBringTheFreezeForward) {
    create("c");
    const auto freeze = service::find_contest(app, coach, "c").schedule.freeze_time();
    EXPECT_EQ(service::edit_contest(app, at(90min, coach), service::editable_contest(app, at(90min, coach), "c"),
                                    {.duration = "2h30m", .freeze = "1h"})
                  .schedule.freeze_time(),
              freeze);
    const auto ended =
        service::end_contest(app, at(100min, coach), service::editable_contest(app, at(100min, coach), "c"));
    EXPECT_EQ(ended.schedule.duration, 100min);
    EXPECT_FALSE(ended.is_frozen(ended.schedule.end()));
    EXPECT_EQ(
        service::end_contest(app, at(110min, coach), service::editable_contest(app, at(110min, coach), "c")).schedule,
        ended.schedule);

    create("frozen");
    EXPECT_THROW(
        service::end_contest(app, at(-1min, coach), service::editable_contest(app, at(-1min, coach), "frozen")),
        Refused);
    EXPECT_EQ(service::end_contest(app, at(130min, coach), service::editable_contest(app, at(130min, coach), "frozen"))
                  .schedule.freeze_time(),
              freeze);
}

TEST_F(Controls, AFreezeThatAnEarlyEndCutOffComesBackWithMoreTime) {
    const auto planned = create("c").schedule;
    service::end_contest(app, at(30min, coach), service::editable_contest(app, at(30min, coach), "c"));
    EXPECT_EQ(
        service::extend_contest(app, at(31min, coach), service::editable_contest(app, at(31min, coach), "c"), "2h30m")
            .schedule,
        planned);

    service::edit_contest(app, at(40min, coach), service::editable_contest(app, at(40min, coach), "c"),
                          {.duration = "100m"});
    EXPECT_EQ(
        service::extend_contest(app, at(90min, coach), service::editable_contest(app, at(90min, coach), "c"), "10m")
            .schedule.freeze,
        20min);

    create("unfrozen");
    service::edit_contest(app, at(10min, coach), service::editable_contest(app, at(10min, coach), "unfrozen"),
                          {.freeze = "0"});
    service::end_contest(app, at(30min, coach), service::editable_contest(app, at(30min, coach), "unfrozen"));
    EXPECT_EQ(service::extend_contest(app, at(31min, coach),
                                      service::editable_contest(app, at(31min, coach), "unfrozen"), "3h")
                  .schedule.freeze,
              0min);
}

TEST_F(Controls, AnEarlyEndReadsInSecondsAndSurvivesItsForm) {
    create("c", {.own_time = "1h"});
    const auto ended = service::end_contest(app, at(7min + 18'945ms, coach),
                                            service::editable_contest(app, at(7min + 18'945ms, coach), "c"));
    const auto form = service::filled_form(service::contest_settings(), app, ended);
    EXPECT_EQ(form.duration, "7m18s");
    EXPECT_EQ(service::edit_contest(app, at(8min, coach), service::editable_contest(app, at(8min, coach), "c"), form)
                  .schedule,
              ended.schedule);
}

TEST_F(Controls, AnOwnTimeFitsInTheContest) {
    create("c", {.own_time = "3h"});
    for (const service::ContestForm& change : {service::ContestForm{.own_time = "181m"}, {.duration = "2h"}}) {
        EXPECT_THAT(
            why([&] { return service::edit_contest(app, coach, service::editable_contest(app, coach, "c"), change); }),
            testing::HasSubstr("longer than the contest"));
    }
    EXPECT_THROW(service::create_contest(app, coach, "d",
                                         {.start = "now", .duration = "1h", .problems = "sum", .own_time = "2h"}),
                 Refused);
}

TEST_F(Controls, FailingOnlyTheSampleIsNotFullMarks) {
    for (const bool grouped : {false, true}) {
        Task task = add_problem("any");
        task.definition.groups.resize(grouped ? 1 : 0, {"all", full_score});
        for (auto& test : task.tests) {
            test.info.group = grouped && !test.info.sample ? "all" : "";
        }
        Scorecard card{task, Scorecard::Ungrouped::equal_shares};
        Result result{.verdict = Verdict::wrong_answer};
        for (const auto& [info, input, answer] : task.tests) {
            result.tests.push_back({.name = info.name,
                                    .sample = info.sample,
                                    .verdict = info.sample ? Verdict::wrong_answer : Verdict::accepted,
                                    .fraction = info.sample ? 0.0 : 1.0});
            card.record(info, result.tests.back());
        }
        result.score = card.total();
        result.groups = card.groups();
        EXPECT_NEAR(result.score, 200.0 / 3, 1e-5);

        const std::string id = grouped ? "grouped" : "plain";
        create(id, {.rules = "ioi", .problems = "any"});
        try_submit(at(1min, ann), {.problem = "any", .contest = id});
        finish_next(result);
        const auto total = service::scoreboard(app, at(1h), id)->board.rows.at(0).total;
        EXPECT_NEAR(total.score, result.score, 1e-5);
        EXPECT_EQ(total.solved, 0);
    }
}

TEST_F(Controls, ExtendingAFinishedContestCountsLateWorkOnlyWhenAsked) {
    create("c", {.freeze = "0", .users = "ann,bob"});
    judged(at(190min, ann), {.problem = "sum"});
    service::start_virtual_run(app, at(185min, bob), "c");
    judged(at(191min, bob), {.problem = "sum"});
    service::extend_contest(app, at(200min, coach), service::editable_contest(app, at(200min, coach), "c"), "1h");
    judged(at(210min, ann), {.problem = "maze"});
    EXPECT_EQ(board(at(5h, coach)), "ann:1/210 bob:0/0");
    EXPECT_EQ(service::scoreboard(app, at(5h, coach), "c")->board.rows.at(0).upsolved, 1);
    service::extend_contest(app, at(5h, coach), service::editable_contest(app, at(5h, coach), "c"), "0", true);
    EXPECT_EQ(board(at(5h, coach)), "ann:2/400 bob:1/191");
}

TEST_F(Controls, ACopyHasThePlannedLength) {
    const auto planned = create("c").schedule;
    service::extend_contest(app, at(150min, coach), service::editable_contest(app, at(150min, coach), "c"), "15m");
    service::edit_contest(app, at(160min, coach), service::editable_contest(app, at(160min, coach), "c"),
                          {.duration = "4h"});
    const auto copy =
        service::copy_contest(app, coach, service::editable_contest(app, coach, "c"), "d", {.start = "+1h"});
    EXPECT_EQ(copy.schedule, planned);
}

TEST_F(Controls, AnEffectIsToldWithoutHappening) {
    create("c");
    judged(at(5min, ann), {.problem = "sum"});
    judged(at(50min, bob), {.problem = "sum"});
    const auto viewer = at(1h, coach);
    const auto effect = service::effect_of(app, viewer, "c", [&] {
        service::edit_contest(app, viewer, service::editable_contest(app, viewer, "c"), {.duration = "30m"});
    });
    ASSERT_EQ(effect.changes.size(), 1U);
    EXPECT_EQ(effect.changes[0].name, "bob");
    EXPECT_EQ(service::result_of(effect.changes[0].before).english(), "rank 2, solved 1, penalty 50");
    EXPECT_THAT(effect.warnings.at(0).english(), testing::HasSubstr("This ends the contest"));
    EXPECT_EQ(board(viewer), "ann:1/5 bob:1/50");
}

TEST(Sheets, IdsSurviveASpreadsheetAndComeBack) {
    const std::vector<std::vector<std::string>> rows{
        {"id", "class", "score"}, {"007", "3-1", "0"}, {"202700010001", "1E5", "0.5"}, {"20270001", "3A", "100"}};
    const auto text = sheets::write_sheet(rows);
    EXPECT_THAT(text, testing::HasSubstr(R"("=""007""","=""3-1""",0)"));
    EXPECT_THAT(text, testing::HasSubstr(R"("=""202700010001""","=""1E5""",0.5)"));
    EXPECT_THAT(text, testing::HasSubstr("\n20270001,3A,100"));
    EXPECT_EQ(sheets::parse_roster(text, "").entries.at(0).user, "007");
}

}  // namespace
}  // namespace gavel::contest
