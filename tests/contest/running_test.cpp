#include <gmock/gmock.h>

#include <random>

#include "judge/contest/api/feed.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/service/contests/exchange.hpp"
#include "judge/service/contests/importing.hpp"
#include "judge/service/judging/rejudging.hpp"
#include "judge/service/submissions/moderation.hpp"
#include "judge/service/teams/teams.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/contests/records.hpp"
#include "tests/contest/club.hpp"

namespace gavel::contest {
namespace {

using Running = Club;

TEST_F(Running, TheBoardIsKeptUntilSomethingChanges) {
    create("c");
    const auto first = judged(at(10min, ann), {.problem = "sum"}, Verdict::time_limit);
    const auto second = judged(at(20min, ann), {.problem = "sum"}, Verdict::time_limit);
    judged(at(30min, ann), {.problem = "sum"});
    const auto shown = service::scoreboard(app, at(1h), "c");
    EXPECT_EQ(service::scoreboard(app, at(90min, bob), "c"), shown);
    EXPECT_EQ(shown->changes_at, at(2h).now);
    EXPECT_EQ(board(at(1h)), "ann:1/70");

    service::set_ignored(app, coach, first, true, "a broken keyboard");
    EXPECT_EQ(board(at(1h)), "ann:1/50");
    service::override_verdict(app, coach, second, Verdict::accepted, "the limit was wrong");
    EXPECT_EQ(board(at(1h)), "ann:1/20");
    service::set_ignored(app, coach, first, false, "");
    service::start_rejudge(app, coach, service::allowed_scope(app, coach, {.submission = first}), false);
    finish_next({.verdict = Verdict::accepted});
    EXPECT_EQ(board(at(1h)), "ann:1/10");

    service::App other_process{app.settings};
    service::set_entrant_status(other_process, coach, service::editable_contest(other_process, coach, "c"), "ann",
                                "disqualified");
    EXPECT_EQ(board(at(1h)), "");
}

TEST_F(Running, TheBoardThatFollowsEachChangeIsTheOneReadAfresh) {
    create("c");
    std::mt19937 chance{1};
    std::vector<SubmissionId> ids;
    for (int step = 0; step < 60; ++step) {
        const auto elapsed = 4min * step;
        if (const auto action = chance() % 4; ids.empty() || action < 2) {
            ids.push_back(
                try_submit(at(elapsed, chance() % 2 == 0 ? ann : bob), {.problem = action == 0 ? "sum" : "maze"}));
        } else if (action == 2) {
            service::set_ignored(app, coach, ids[chance() % ids.size()], chance() % 2 == 0, "a reason");
        } else if (const auto judging = service::claim_judging(app)) {
            service::complete_judging(app, *judging,
                                      {.verdict = chance() % 4 == 0 ? Verdict::accepted : Verdict::wrong_answer});
        }
        const auto shown = service::scoreboard(app, at(elapsed, coach), "c");
        ASSERT_TRUE(contents(shown->board) == contents(standings(store::load_record(app.db(), shown->contest))))
            << step;
    }
}

TEST_F(Running, ExtendingAfterTheEndCanCountWhatCameMeanwhile) {
    create("c");
    judged(at(2h + 5min, ann), {.problem = "sum"});
    judged(at(3h + 1min, ann), {.problem = "maze"});
    EXPECT_EQ(board(at(3h + 2min, coach)), "ann:1/125");
    service::extend_contest(app, at(3h + 2min, coach), service::editable_contest(app, at(3h + 2min, coach), "c"), "15m",
                            true);
    EXPECT_EQ(board(at(3h + 2min, coach)), "ann:2/306");
    EXPECT_EQ(board(at(3h + 2min)), "ann:0/0");
}

TEST_F(Running, IoiScoresAreTheBestOfEachGroup) {
    create("c", {.rules = "IOI"});
    for (const auto& [small, large] : {std::pair{30.0, 0.0}, {0.0, 50.0}}) {
        try_submit(at(1min, ann), {.problem = "sum"});
        const auto job = service::load_job(app, service::claim_judging(app).value());
        EXPECT_EQ(job.coverage, pipeline::Coverage::partial_score);
        service::complete_judging(app, job.judging,
                                  {.verdict = Verdict::wrong_answer,
                                   .score = small + large,
                                   .groups = {{"small", small, 30}, {"large", large, 70}}});
    }
    EXPECT_EQ(service::scoreboard(app, at(1h), "c")->board.rows.at(0).total.score, 80);

    // An admin's verdict replaces the groups of its judging, and so does a rejudge.
    const auto score = [&] { return service::scoreboard(app, at(1h), "c")->board.rows.at(0).total.score; };
    service::override_verdict(app, coach, SubmissionId{2}, Verdict::wrong_answer, "it hard-codes the tests");
    EXPECT_EQ(score(), 30);
    service::start_rejudge(app, coach, service::allowed_scope(app, coach, {.submission = SubmissionId{1}}), false);
    finish_next({.verdict = Verdict::wrong_answer, .score = 0.1, .groups = {{"small", 0.1, 30}, {"large", 0, 70}}});
    EXPECT_EQ(score(), 0.1);
}

TEST_F(Running, UpsolvingAndVirtualRunsChangeNoResult) {
    create("c", {.freeze = "0"});
    judged(at(30min, ann), {.problem = "sum"});
    EXPECT_THROW(service::start_virtual_run(app, at(1h, bob), "c"), Refused);
    judged(at(4h, ann), {.problem = "maze"});
    service::start_virtual_run(app, at(24h, bob), "c");
    judged(at(24h + 10min, bob), {.problem = "sum"});

    EXPECT_EQ(board(at(25h)), "ann:1/30");
    EXPECT_EQ(service::scoreboard(app, at(25h), "c")->board.rows.at(0).upsolved, 1);
    const auto early = service::virtual_scoreboard(app, at(24h + 20min, bob), "c");
    EXPECT_EQ(ranking(early->board), "1:bob 2:ann");
    EXPECT_EQ(early->board.row_of("ann")->total.solved, 0);
    EXPECT_EQ(early->changes_at, at(24h + 30min).now);
    const auto view = service::view_contest(app, at(25h, bob), "c");
    EXPECT_EQ(std::tuple(view.phase, view.clock.end(), view.problems.at(0).mine.solved_at),
              std::tuple(Phase::running, at(27h).now, std::optional<Duration>{10min}));

    service::stop_virtual_run(app, at(25h, bob), "c");
    judged(at(25h, bob), {.problem = "maze"});
    EXPECT_EQ(service::virtual_scoreboard(app, at(26h, bob), "c")->board.row_of("bob")->total.solved, 1);
}

TEST_F(Running, GhostsAreReplayedBesideTheClub) {
    const auto feed =
        exported(record_of(1, {tried('a', 'B', 10min, Verdict::accepted), tried('a', 'A', 50min, Verdict::accepted)}),
                 noon + 9h);
    service::import_feed(app, coach, "real", feed, {.start = "-9h", .problems = "b=sum"});
    EXPECT_EQ(board(at(0h, bob), "real"), "a:2/60");
    service::copy_contest(app, coach, service::editable_contest(app, coach, "real"), "c",
                          {.start = "+1h", .publish_board = true});
    judged(at(20min, ann), {.problem = "sum"});
    EXPECT_EQ(board(at(9min)), "a:0/0 ann:0/0");
    EXPECT_EQ(board(at(30min)), "a:1/10 ann:1/20");
    EXPECT_EQ(board(at(50min)), "a:2/60 ann:1/20");
    EXPECT_EQ(service::scoreboard(app, at(1h), "c")->board.columns.at(1).solves, 2);
    EXPECT_EQ(service::edit_contest(app, coach, service::editable_contest(app, coach, "c"), {.problems = ""})
                  .problems.at(1)
                  .title,
              "Problem");
}

TEST_F(Running, TheReviewNamesTheTestsThatFailedMost) {
    create("c");
    for (const char* name : {"secret/large", "secret/edges", "secret/large"}) {
        try_submit(at(1min, ann), {.problem = "sum"});
        finish_next({.verdict = Verdict::wrong_answer,
                     .compile_log = as_message("\xff"),
                     .tests = {{.name = "sample/1", .verdict = Verdict::accepted},
                               {.name = name, .verdict = Verdict::wrong_answer},
                               {.name = "later", .verdict = Verdict::wrong_answer}}});
    }
    EXPECT_THAT(service::review_contest(app, coach, "c").problems.at(0).failed_tests,
                testing::ElementsAre(testing::FieldsAre("later", 3), testing::FieldsAre("secret/large", 2),
                                     testing::FieldsAre("secret/edges", 1)));
    service::set_thawed(app, at(3h, coach), service::editable_contest(app, at(3h, coach), "c"), true);
    EXPECT_THAT(service::review_contest(app, at(3h, ann), "c").problems.at(0).failed_tests,
                testing::ElementsAre(testing::FieldsAre("3", 2), testing::FieldsAre("2", 1)));
}

TEST_F(Running, AFormSentBackUnchangedChangesNothing) {
    const auto before =
        create("c", {.title = "Week 1", .problems = "maze, A=sum", .languages = "c cpp", .users = "ann"});
    EXPECT_EQ(before.problems.at(0).label, "B");
    const auto form = service::filled_form(service::contest_settings(), app, before);
    const auto after = service::edit_contest(app, coach, service::editable_contest(app, coach, "c"), form);
    EXPECT_EQ(after.schedule, before.schedule);
    const auto again = service::filled_form(service::contest_settings(), app, after);
    EXPECT_EQ(std::tie(again.title, again.problems, again.languages, again.users, again.open),
              std::tuple("Week 1", "B=maze, A=sum", "c, cpp", "ann", false));
}

TEST_F(Running, EverySettingIsStoredShownAndRecordedAsItWasTyped) {
    enrolled(ann, "3A");
    service::create_team(app, coach, "red", {.members = "ann"});
    const std::map<std::string, std::string> examples{{"--start", "2037-01-09 14:00 Europe/Berlin"},
                                                      {"--duration", "4h"},
                                                      {"--problems", "maze:2"},
                                                      {"--title", "Final"},
                                                      {"--rules", "ioi"},
                                                      {"--freeze", "30m"},
                                                      {"--penalty", "5"},
                                                      {"--languages", "c, cpp"},
                                                      {"--users", "bob"},
                                                      {"--teams", "red"},
                                                      {"--classes", "3A"},
                                                      {"--open", ""},
                                                      {"--publish-board", ""},
                                                      {"--hide-problems", "on"},
                                                      {"--feedback", "samples"},
                                                      {"--exam", "on"},
                                                      {"--weight", "2.5"},
                                                      {"--own-time", "2h"}};
    const auto& settings = service::contest_settings();
    for (const auto& setting : settings) {
        const auto& [name, value_name, help, opposite, opposite_help] = setting.flag;
        const std::string id = name.substr(2);
        const std::string& typed = examples.at(name);
        EXPECT_NE(setting.member.get(service::filled_form(settings, app, create(id))), typed) << name;
        service::ContestForm change;
        setting.member.set(change, typed);
        const auto stored = service::edit_contest(app, coach, service::editable_contest(app, coach, id), change);
        EXPECT_EQ(setting.member.get(service::filled_form(settings, app, stored)), typed) << name;
        const auto flag = opposite.empty() ? fmt::format("{} \"{}\"", name, typed) : typed.empty() ? opposite : name;
        EXPECT_EQ(store::recent_actions(app.db(), 1).at(0).action, fmt::format("contest edit {} {}", id, flag));
    }
}

TEST_F(Running, ARefusedChangeChangesNothing) {
    create("c");
    const std::vector<std::pair<service::ContestForm, std::string_view>> cases{
        {{.start = "01/02/2027 9:00"}, "ambiguous"},   {{.duration = "0"}, "needs a duration"},
        {{.freeze = "4h"}, "longer than the contest"}, {{.rules = "acm"}, "icpc, ioi or oi"},
        {{.penalty = "-5"}, "not a length"},           {{.problems = ""}, "from 1 to 100"},
        {{.problems = "sum,sum"}, "listed twice"},     {{.problems = "a=sum,A=maze"}, "used twice"},
        {{.problems = "none"}, "no problem none"},     {{.languages = "cobol"}, "no language cobol"},
        {{.users = "ann,zed"}, "no user zed"},         {{.classes = "9Z"}, "class named \"9Z\""},
    };
    for (auto [form, cause] : cases) {
        form.title = "Changed";
        EXPECT_THAT(
            why([&] { return service::edit_contest(app, coach, service::editable_contest(app, coach, "c"), form); }),
            testing::HasSubstr(cause));
    }
    EXPECT_EQ(service::find_contest(app, coach, "c").title, "c");
    EXPECT_THAT(why([&] {
                    return service::copy_contest(app, coach, service::editable_contest(app, coach, "c"), "c",
                                                 {.start = "now"});
                }),
                testing::HasSubstr("already"));
    EXPECT_THAT(why([&] {
                    return service::copy_contest(app, coach, service::editable_contest(app, coach, "c"), "../c",
                                                 {.start = "now"});
                }),
                testing::HasSubstr("id starts"));
}

TEST_F(Running, DeletingKeepsTheSubmissionsOutOfANewContestOfThatId) {
    create("c");
    const auto id = judged(at(1min, ann), {.problem = "sum"});
    EXPECT_EQ(board(at(1h)), "ann:1/1");
    service::delete_contest(app, coach, service::editable_contest(app, coach, "c"));
    EXPECT_EQ(service::view_submission(app, ann, id).submission.contest, std::nullopt);
    create("c");
    EXPECT_EQ(board(at(1h)), "");
}

}  // namespace
}  // namespace gavel::contest
