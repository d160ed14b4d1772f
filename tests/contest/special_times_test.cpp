// Extra time and sittings of one's own: the pure rules, and what waits for the last entrant.
#include "judge/service/contests/special_times.hpp"

#include <gmock/gmock.h>

#include "judge/service/access.hpp"
#include "judge/service/classes/contest_grades.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/effects.hpp"
#include "judge/service/teams/teams.hpp"
#include "tests/contest/school.hpp"

namespace gavel::contest {
namespace {

TEST(Window, FollowsTheEntrantsTerms) {
    struct Case {
        std::string_view rule;
        Duration own_time;
        Terms terms;
        Duration start;  // From the common start. The common end is at five hours.
        Duration end;
    };
    const std::vector<Case> cases{
        {"the common time", 0h, {}, 0h, 5h},
        {"extra time passes the common end", 0h, {.extra_time = 1h}, 0h, 6h},
        {"a sitting is as long as the contest", 0h, {.sitting_at = noon + 24h}, 24h, 29h},
        {"a sitting may be earlier, and longer", 0h, {.extra_time = 1h, .sitting_at = noon - 24h}, -24h, -18h},
        {"she may open it until her end", 1h, {.extra_time = 30min}, 0h, 330min},
        {"her clock runs from opening", 1h, {.opened_at = noon + 1h, .extra_time = 30min}, 1h, 150min},
        {"the end cuts her clock but not her extra",
         1h,
         {.opened_at = noon + 290min, .extra_time = 30min},
         290min,
         330min},
        {"a stopped clock stays so", 2h, {.opened_at = noon, .due = noon + 1h}, 0h, 1h},
        {"a sitting replaces her opening", 1h, {.opened_at = noon, .sitting_at = noon + 9h}, 9h, 10h},
    };
    for (const auto& [rule, own_time, terms, start, end] : cases) {
        const Contest contest{.schedule = {noon, 5h}, .own_time = own_time};
        EXPECT_EQ(contest.window(terms).start, noon + start) << rule;
        EXPECT_EQ(contest.due(terms), noon + end) << rule;
    }
}

TEST(Window, TheWorkLastsUntilTheLastWhoIsNotExcused) {
    const Contest contest{
        .schedule = {noon, 2h},
        .special_times = {{.sitting_at = noon - 24h}, {.extra_time = 1h}, {.sitting_at = noon + 48h, .excused = true}}};
    EXPECT_EQ(contest.first_moment(), noon - 24h);
    EXPECT_EQ(contest.last_moment(), noon + 3h);
    EXPECT_FALSE(contest.has_sitting_to_come(noon));
    const std::vector<std::pair<Duration, bool>> moments{{-24h - 1ms, false}, {-24h, true},     {-22h, false},
                                                         {0h, true},          {3h - 1ms, true}, {3h, false}};
    for (const auto& [moment, under_way] : moments) {
        EXPECT_EQ(contest.is_under_way(noon + moment), under_way) << moment.count();
    }
}

// Ann and Cat sit an exam of three hours on the hidden problem "sum". Ann's class is taught by Wang.
struct Exam : School {
    Exam() { store::set_hidden(app.db(), "sum", true); }

    void set_exam(const std::string& rules = "oi", const std::string& own_time = "0") {
        create("c", {.freeze = "0",
                     .rules = rules,
                     .problems = "sum",
                     .classes = "3A",
                     .publish_board = true,
                     .exam = true,
                     .own_time = own_time});
    }
    service::EditableContest exam() { return service::editable_contest(app, wang, "c"); }
    void extend(Duration when, const std::string& name, Duration more, bool count_late = false) {
        service::extend_entrant(app, at(when, wang), exam(), name, more, count_late);
    }
    void seat(Duration when, const std::string& start) {
        service::set_entrant_time(app, at(when, wang), exam(), "ann", {.sitting = start});
    }
    Duration end_of(const Viewer& student) { return service::clock_of(app, student, exam()).end() - at(0h).now; }
    // On the teacher's sheet of the term.
    std::string grade_of_ann(Duration when) {
        return service::grade_text(service::term_sheet(app, at(when, wang), "3A").lines.at(0).grades.at(0).value());
    }
    std::string warnings(Duration when, const std::function<void()>& change) {
        std::string text;
        const auto effect = service::effect_of(app, at(when, wang), "c", change);
        for (const auto& warning : effect.warnings) {
            text += warning.english() + "\n";
        }
        return text;
    }

    Viewer cat = enrolled(add_user("cat"), "3A");
};

TEST_F(Exam, WorkInExtraTimeCountsEverywhereUntilItIsTakenBack) {
    set_exam();
    extend(170min, "ann", 20min);
    extend(171min, "ann", 10min);
    EXPECT_EQ(grade_of_ann(185min), "open");
    judged(at(200min, ann), {.problem = "sum"});
    EXPECT_EQ(why([&] { try_submit(at(200min, cat), {.problem = "sum"}); }), "Your time in c is over.");
    EXPECT_EQ(grade_of_ann(210min), "100");
    EXPECT_EQ(board(at(210min, cat)), "ann:1/0 cat:0/0");
    EXPECT_EQ(service::api_view(app, at(210min, cat), "c")->judgements().size(), 1U);
    EXPECT_EQ(service::review_contest(app, at(210min, cat), "c").problems.at(0).solves.size(), 1U);

    EXPECT_EQ(why([&] { extend(4h, "ann", -1h); }), "The extra time of ann is only 30m.");
    EXPECT_EQ(why([&] { extend(4h, "bob", 1h); }), "bob is not an entrant of this contest.");
    extend(4h, "ann", -30min);
    EXPECT_EQ(grade_of_ann(4h), "0");
}

TEST_F(Exam, NothingHelpsHerWhileOthersHaveTheirOtherWorkBack) {
    set_exam();
    service::set_sources_open(app, wang, exam(), true);
    extend(0h, "ann", 30min);
    const auto sent = judged(at(1h, cat), {.problem = "sum"});
    EXPECT_FALSE(on(at(209min, ann), "maze").statement);
    EXPECT_TRUE(on(at(209min, cat), "maze").submitting);
    for (const auto moment : {209min, 210min}) {
        const bool over = moment == 210min;
        EXPECT_EQ(rights(at(moment, cat), sent).verdict, over);
        EXPECT_EQ(rights(at(moment, cat), sent).source, over);
        EXPECT_EQ(rights(at(moment, ann), sent).source, over);
        EXPECT_EQ(on(at(moment, cat), "sum").editorial, over);
        EXPECT_EQ(on(at(moment, bob), "sum").help, over);
        EXPECT_EQ(service::view_contest(app, at(moment, cat), "c").may_start_virtual, over);
        EXPECT_EQ(service::api_view(app, at(moment, wang), "c")->is_final(), over);
        EXPECT_EQ(service::term_sheet(app, at(moment, cat), "3A", "cat").work.size(), over ? 1U : 0U);
        EXPECT_EQ(board(at(moment, cat)), over ? "cat:1/0 ann:0/0" : "ann:0/0 cat:0/0");
    }
    EXPECT_NO_THROW(service::ask_clarification(app, at(209min, ann), "c", "", "Why?"));
}

TEST_F(Exam, WhatSheSentBeforeLateExtraTimeCountsOnlyWhenAsked) {
    set_exam("icpc");
    judged(at(182min, ann), {.problem = "sum"});
    EXPECT_THAT(
        warnings(185min, [&] { extend(185min, "ann", 15min); }),
        testing::AllOf(testing::HasSubstr("since the end does not count"), testing::HasSubstr("wait for: ann")));
    extend(185min, "ann", 15min);
    EXPECT_EQ(board(at(186min, wang)), "ann:0/0 cat:0/0");
    extend(186min, "ann", 0min, true);
    EXPECT_EQ(board(at(187min, wang)), "ann:1/182 cat:0/0");
}

TEST_F(Exam, ExtendingItForAllAfterTheEndKeepsWorkFromExtraTime) {
    set_exam("icpc");
    extend(0h, "ann", 30min);
    judged(at(190min, ann), {.problem = "sum"});
    service::extend_contest(app, at(195min, wang), exam(), "30m");
    EXPECT_EQ(board(at(200min, wang)), "ann:1/190 cat:0/0");
    EXPECT_EQ(end_of(ann), 4h);
}

TEST_F(Exam, ALaterSittingRunsOnHerOwnClock) {
    set_exam("icpc");
    seat(0h, "+24h");
    EXPECT_FALSE(on(at(1h, ann), "sum").statement);
    EXPECT_TRUE(on(at(1h, ann), "maze").submitting);
    EXPECT_TRUE(on(at(1h, cat), "sum").submitting);
    EXPECT_FALSE(on(at(4h, cat), "sum").statement);
    EXPECT_EQ(grade_of_ann(4h), "open");
    EXPECT_EQ(service::term_sheet(app, at(4h, wang), "3A", "ann").lines.at(0).grades.at(0).value().due, at(27h).now);
    EXPECT_FALSE(on(at(24h, ann), "maze").statement);
    judged(at(24h + 7min, ann), {.problem = "sum"});
    EXPECT_EQ(board(at(25h, wang)), "ann:1/7 cat:0/0");
    EXPECT_EQ(grade_of_ann(27h), "100");
}

TEST_F(Exam, AnEarlierSittingShowsTheOthersNothingAndOutlastsAnEarlyEnd) {
    set_exam("icpc");
    seat(-1h, "+10m");
    const auto sent = judged(at(-10min, ann), {.problem = "sum"});
    EXPECT_FALSE(on(at(-10min, ann), "maze").statement);
    EXPECT_FALSE(on(at(-10min, cat), "sum").statement);
    EXPECT_EQ(board(at(-5min, cat)), "ann:0/0 cat:0/0");
    EXPECT_EQ(board(at(-5min, wang)), "ann:1/40 cat:0/0");
    EXPECT_FALSE(rights(at(150min, ann), sent).source);
    service::end_contest(app, at(20min, wang), exam());
    EXPECT_EQ(end_of(ann), 130min);
    service::end_for_everyone(app, at(22min, wang), exam());
    EXPECT_EQ(board(at(22min, cat)), "ann:1/40 cat:0/0");
    EXPECT_EQ(service::api_view(app, at(22min, cat), "c")->judgements().size(), 1U);
    EXPECT_EQ(grade_of_ann(3h), "100");
}

TEST_F(Exam, ASittingHasTheFullLengthThoughTheOthersWereLetGoEarly) {
    set_exam();
    service::end_contest(app, at(1h, wang), exam());
    seat(2h, "+22h");
    EXPECT_EQ(end_of(ann), 27h);
    service::extend_contest(app, at(2h, wang), exam(), "2h");
    EXPECT_EQ(end_of(ann), 27h) << "The others only got their time back.";
}

TEST_F(Exam, ASittingHasTheLengthThatWasCorrectedWhileItRan) {
    set_exam();
    service::edit_contest(app, at(5min, wang), exam(), {.duration = "1h"});
    seat(2h, "+22h");
    EXPECT_EQ(end_of(ann), 25h);
}

TEST_F(Exam, SittingAgainSetsHerWorkAsideAndLosesNone) {
    set_exam("ioi", "30m");
    service::open_contest(app, at(0h, ann), "c");
    const auto first = earning(at(10min, ann), "sum", 60);
    EXPECT_THAT(warnings(1h, [&] { seat(1h, "now"); }), testing::HasSubstr("is kept, but counts again only"));
    seat(1h, "now");
    EXPECT_FALSE(rights(at(61min, ann), first).source);
    EXPECT_TRUE(rights(at(61min, wang), first).source);
    earning(at(70min, ann), "sum", 40);
    EXPECT_EQ(grade_of_ann(90min), "40");
    seat(2h, "");
    EXPECT_EQ(grade_of_ann(2h), "60");
}

TEST_F(Exam, ExtendReachesThoseWhoSitOrHaveYetToStart) {
    const auto dan = enrolled(add_user("dan"), "3A");
    const auto eve = enrolled(add_user("eve"), "3A");
    set_exam("oi", "30m");
    service::open_contest(app, at(0h, cat), "c");
    service::open_contest(app, at(20min, dan), "c");
    seat(0h, "+24h");
    const auto extend_all = [&] { service::extend_contest(app, at(35min, wang), exam(), "15m"); };
    EXPECT_EQ(warnings(35min, extend_all),
              "This gives 15m more to those who are sitting it (1) and to those who have yet to start (2), but not to "
              "those who have finished (1).\n");
    extend_all();
    service::open_contest(app, at(1h, eve), "c");
    EXPECT_EQ(end_of(cat), 30min);
    EXPECT_EQ(end_of(dan), 65min);
    EXPECT_EQ(end_of(eve), 105min);
    EXPECT_EQ(end_of(ann), 24h + 45min);
    const auto copy = service::copy_contest(app, wang, exam(), "d", {.start = "+9d"});
    EXPECT_EQ(copy.own_time, 30min);
    EXPECT_EQ(copy.last_moment(), copy.schedule.end());
    EXPECT_EQ(service::extend_contest(app, at(4h, wang), exam(), "1d").own_time, 45min);
}

TEST_F(Exam, TheTeacherCanEndTheWait) {
    set_exam();
    seat(0h, "+24h");
    extend(0h, "cat", 1h);
    const auto waiting = [&] { return service::holding_results(*service::contest_record(app, "c"), at(200min).now); };
    EXPECT_EQ(waiting().size(), 2U);
    service::set_entrant_terms(app, wang, exam(), "ann", {.excused = true});
    EXPECT_EQ(waiting().at(0).id, "cat");
    EXPECT_EQ(exam().last_moment(), at(4h).now);
    service::set_entrant_terms(app, wang, exam(), "ann", {.excused = false});
    const auto sent = judged(at(190min, cat), {.problem = "sum"});
    service::end_for_everyone(app, at(200min, wang), exam());
    EXPECT_TRUE(waiting().empty());
    EXPECT_TRUE(rights(at(200min, cat), sent).verdict);
    EXPECT_EQ(board(at(200min, cat)), "cat:1/0 ann:0/0");
}

TEST_F(Exam, AnOverrideChangesTheGradeButNotTheBoard) {
    set_exam();
    judged(at(1min, ann), {.problem = "sum"});
    earning(at(2min, ann), "sum", 30);
    service::set_entrant_terms(app, wang, exam(), "ann", {.grade = "55"});
    const auto grade = service::contest_grade_sheet(app, wang, "c").grades.at(0);
    EXPECT_EQ(std::tuple(grade.earned, grade.marks.at(0).score, grade.score()), std::tuple(30, 30, 55));
    EXPECT_EQ(grade_of_ann(3h), "55");
    EXPECT_EQ(service::scoreboard(app, at(3h, ann), "c")->board.rows.at(0).total.score, 30);
    EXPECT_THROW(std::ignore = service::contest_grade_sheet(app, ann, "c"), Refused);
}

TEST_F(Exam, ATeamsExtraTimeIsSharedAndKeepsTheBoardFrozen) {
    service::create_team(app, coach, "red", {.members = "ann,cat"});
    create("c", {.problems = "maze", .teams = "red", .classes = "3A"});
    extend(0h, "red", 30min);
    const auto sent = judged(at(190min, cat), {.problem = "maze"});
    extend(191min, "ann", 5min);
    EXPECT_TRUE(rights(at(195min, ann), sent).source);
    EXPECT_EQ(why([&] { service::set_thawed(app, at(214min, wang), exam(), true); }), "The contest is not over yet.");
    EXPECT_EQ(board(at(215min, ann)), "red:0/0");
    const auto reveal = service::reveal_contest(app, at(215min, wang), "c");
    EXPECT_EQ(reveal.steps.at(0).total.penalty, 190min);
}

TEST_F(Exam, ATeamKeepsItsOwnTimeAndGradeWhenItsMembersChange) {
    const auto dan = enrolled(add_user("dan"), "3A");
    service::create_team(app, coach, "red", {.members = "cat,dan"});
    create("c", {.problems = "maze", .teams = "red", .classes = "3A"});
    service::set_entrant_terms(app, wang, exam(), "ann", {.excused = true});
    service::set_entrant_terms(app, at(0h, wang), exam(), "red", {.grade = "70"}, {.sitting = "+24h"});
    service::edit_team(app, at(4h, coach), service::managed_team(app, coach, "red"), {.members = "ann,cat,dan"});
    EXPECT_EQ(end_of(ann), 27h);
    EXPECT_EQ(grade_of_ann(27h), "70");
    EXPECT_EQ(service::term_sheet(app, at(27h, wang), "3A", "ann").lines.at(0).average, 70);
}

TEST_F(Exam, DeletingATeamKeepsWhatItEarnedInAnEarlierSitting) {
    service::create_team(app, coach, "red", {.members = "ann,cat"});
    create("c", {.problems = "maze", .teams = "red", .classes = "3A"});
    seat(-5h, "now");
    judged(at(-4h, cat), {.problem = "maze"});
    service::delete_team(app, at(-1h, coach), service::managed_team(app, coach, "red"));
    EXPECT_EQ(board(at(4h, wang)), "red:1/60");
}

}  // namespace
}  // namespace gavel::contest
