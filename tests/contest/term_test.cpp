// What a student owes and when, and that nothing passes from one child, class or homework to another.
#include <gmock/gmock.h>

#include "judge/model/dates.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/roster.hpp"
#include "judge/service/classes/handing_in.hpp"
#include "judge/service/classes/help.hpp"
#include "judge/service/judging/rejudging.hpp"
#include "judge/service/review/similarity.hpp"
#include "judge/store/jobs.hpp"
#include "judge/store/problem_deletion.hpp"
#include "judge/store/submissions.hpp"
#include "tests/contest/school.hpp"

namespace gavel::contest {
namespace {

using testing::HasSubstr;

struct Term : School {
    // The rows of the term's CSV, below its header.
    std::string term(Duration elapsed) {
        const auto csv = service::grades_csv(service::term_sheet(app, at(elapsed, wang), "3A"));
        return csv.substr(csv.find('\n') + 1);
    }

    std::vector<std::string> stuck(const std::string& id) {
        const auto help = service::who_needs_help(app, at(1h, wang), id);
        std::vector<std::string> names;
        std::ranges::transform(help.stuck, std::back_inserter(names), [](const auto& each) { return each.student.id; });
        return names;
    }
};

TEST_F(Term, AnAverageHoldsOnlyWhatIsDue) {
    set_homework({.problems = "sum"});
    service::create_homework(app, wang, "next", service::taught_class(app, wang, "3A"),
                             {.problems = "maze", .due = "+168h"});
    create("c", {.duration = "10h", .problems = "maze", .classes = "3A"});
    judged(at(1min, ann), {.problem = "sum"});
    EXPECT_EQ(term(1h), "ann,ann,,open (100),open,open\r\n");
    EXPECT_EQ(term(2h), "ann,ann,100,100,open,open\r\n");
    EXPECT_EQ(service::term_sheet(app, at(2h, ann), "3A", "ann").lines.at(0).average, 100);
    EXPECT_EQ(term(10h), "ann,ann,50,100,0,open\r\n");

    service::set_student_terms(app, wang, service::editable_homework(app, wang, "next"), "ann", {.due = "+200h"});
    EXPECT_EQ(term(190h), "ann,ann,50,100,0,open\r\n");
    EXPECT_EQ(service::class_average(service::grade_sheet(app, wang, "next"), now + 190h), std::nullopt);
    EXPECT_EQ(term(200h), "ann,ann,33.33,100,0,0\r\n");
    service::set_student_terms(app, wang, service::editable_homework(app, wang, "next"), "ann", {.grade = "80"});
    EXPECT_EQ(term(10h), "ann,ann,60,100,0,80\r\n");
}

TEST_F(Term, WhatClosedBeforeAStudentJoinedIsNotOwed) {
    set_homework({.problems = "sum"});
    judged(at(1min, ann), {.problem = "sum"});
    service::add_members(app, at(4h, coach), service::taught_class(app, at(4h, coach), "3A"), "bob", "student");
    EXPECT_EQ(sheet(), "ann:100 bob:-");
    EXPECT_EQ(term(5h), "ann,ann,100,100\r\nbob,bob,,\r\n");
    EXPECT_EQ(service::term_sheet(app, at(5h, wang), "3A", "bob").lines.at(0).average, std::nullopt);
    const auto graded = service::grade_sheet(app, wang, "h");
    EXPECT_EQ(service::class_average(graded, now + 9h), 100);
    EXPECT_THAT(service::grades_csv(graded), HasSubstr("\nbob,bob,,no"));
    EXPECT_TRUE(service::who_needs_help(app, at(5h, wang), "h").not_started.empty());

    service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "bob", {.due = "+9h"});
    EXPECT_EQ(sheet(), "ann:100 bob:0");
}

TEST_F(Term, WhatWasDueBeforeAStudentJoinedCountsOnlyIfSheSendsLateWork) {
    set_homework({.problems = "sum"});
    service::add_members(app, at(3h, coach), service::taught_class(app, at(3h, coach), "3A"), "bob", "student");
    bob.user = store::find_user(app.db(), "bob");
    EXPECT_EQ(term(3h), "ann,ann,0,0\r\nbob,bob,,\r\n");
    judged(at(3h + 1min, bob), {.problem = "sum"});
    EXPECT_EQ(term(5h), "ann,ann,0,0\r\nbob,bob,50,50\r\n");
}

TEST_F(Term, NothingShortOfFullMarksIsShownAsFull) {
    set_homework({.problems = "sum"});
    EXPECT_THAT(why([&] {
                    return service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "ann",
                                                      {.grade = "99.996"});
                }),
                HasSubstr("two decimals"));
    for (int hundredths = 0; hundredths <= 10'000; ++hundredths) {
        ASSERT_EQ(rounded_grade(hundredths / 100.0), hundredths / 100.0);
    }
    earning(at(1min, ann), "sum", 99.996);
    EXPECT_EQ(sheet(), "ann:99.99");
}

TEST_F(Term, DatesKeepTheirHourWhenTheClocksChange) {
    const auto shown = [&](const Contest& homework) {
        const auto form = service::filled_form(service::homework_settings(), app, homework);
        return fmt::format("{}, {}, {}", *form.start, *form.due, *form.late_until);
    };
    const service::HomeworkForm form{.problems = "sum",
                                     .start = "2027-03-17 8:00",
                                     .due = "2027-03-24 18:00 Europe/Berlin",
                                     .late_until = "2027-03-30"};
    service::create_homework(app, wang, "h", service::taught_class(app, wang, "3A"), form);
    EXPECT_EQ(shown(service::copy_homework(app, coach, {"h"}, service::taught_class(app, coach, "3B"), "7d").at(0)),
              "2027-03-24 08:00 Europe/Berlin, 2027-03-31 18:00 Europe/Berlin, 2027-04-06 23:59:59 Europe/Berlin");
    EXPECT_EQ(dates::format_iso(service::edit_homework(app, wang, service::editable_homework(app, wang, "h"),
                                                       {.due = "2027-03-29 18:00"})
                                    .due()),
              "2027-03-29T16:00:00.000Z");
}

TEST_F(Term, WithSamplesOnlyAProblemIsDoneWhenItPassesThem) {
    const auto homework = set_homework({.feedback = "samples"});
    const auto to_do = [&] {
        return service::problems_to_do(app, at(1h, ann), homework, service::own_grade(app, at(1h, ann), homework))
            .size();
    };
    const auto send = [&](Verdict on_sample) {
        try_submit(at(2min, ann), {.problem = "sum"});
        finish_next({.verdict = Verdict::wrong_answer, .tests = {{.sample = true, .verdict = on_sample}}});
    };
    judged(at(1min, ann), {.problem = "sum"}, Verdict::compile_error);
    send(Verdict::wrong_answer);
    EXPECT_EQ(to_do(), 2U);
    send(Verdict::accepted);
    EXPECT_EQ(to_do(), 1U);
}

TEST_F(Term, ASubmissionTellsWhichDeadlineItMissed) {
    set_homework();
    const auto missed = [&](Duration sent, const Viewer& viewer) {
        const auto submission = store::find_submission(app.db(), judged(at(sent, ann), {.problem = "sum"})).value();
        const auto found = service::missed_deadlines(app, at(sent, viewer), submission);
        return std::string{found.empty() ? "none" : found.front().closed ? "closed" : "late"};
    };
    EXPECT_EQ(missed(2h - 1ms, ann), "none");
    EXPECT_EQ(missed(2h, ann), "late");
    EXPECT_EQ(missed(4h, wang), "closed");
    EXPECT_EQ(missed(4h, bob), "none");
    service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "ann", {.due = "+9h"});
    EXPECT_EQ(missed(5h, ann), "none");
}

TEST_F(Term, WhatWasJudgedToItsFirstFailureIsJudgedInFullOnceItEarnsPoints) {
    const auto judged_again = [&] {
        std::vector<SubmissionId> ids;
        while (const auto judging = service::claim_judging(app)) {
            EXPECT_EQ(service::load_job(app, *judging).coverage, pipeline::Coverage::partial_score);
            service::complete_judging(app, *judging, {.verdict = Verdict::wrong_answer, .score = 50});
            ids.push_back(judging->submission);
        }
        return ids;
    };
    create("c", {.problems = "maze", .classes = "3A"});
    set_homework({.problems = "sum", .partial = false});
    const auto in_contest = judged(at(1min, ann), {.problem = "maze"}, Verdict::wrong_answer);
    judged(at(2min, ann), {.problem = "maze"}, Verdict::compile_error);
    const auto in_homework = judged(at(3min, ann), {.problem = "sum"}, Verdict::wrong_answer);
    const auto in_practice = judged(at(4min, bob), {.problem = "sum"}, Verdict::wrong_answer);

    service::edit_contest(app, at(5min, coach), service::editable_contest(app, at(5min, coach), "c"), {.rules = "ioi"});
    EXPECT_EQ(judged_again(), std::vector{in_contest});
    EXPECT_EQ(service::scoreboard(app, at(6min, coach), "c")->board.rows.at(0).total.score, 50);
    service::edit_homework(app, wang, service::editable_homework(app, wang, "h"), {.partial = true});
    EXPECT_EQ(judged_again(), std::vector{in_homework});
    enrolled(bob, "3A");
    EXPECT_EQ(judged_again(), std::vector{in_practice});
    EXPECT_EQ(sheet(), "ann:50 bob:50");
    service::edit_contest(app, at(7min, coach), service::editable_contest(app, at(7min, coach), "c"), {.rules = "oi"});
    EXPECT_TRUE(judged_again().empty());
}

TEST_F(Term, WhoNeedsHelpFollowsTheRulesAndTheClass) {
    create("last", {.rules = "oi", .problems = "sum", .classes = "3A"});
    create("best", {.rules = "ioi", .problems = "maze", .classes = "3A"});
    for (const char* problem : {"sum", "maze"}) {
        judged(at(1min, ann), {.problem = problem});
        judged(at(2min, ann), {.problem = problem}, Verdict::wrong_answer);
    }
    EXPECT_THAT(stuck("last"), testing::ElementsAre("ann"));
    EXPECT_THAT(stuck("best"), testing::IsEmpty());
    service::remove_member(app, wang, service::taught_class(app, wang, "3A"), "ann");
    EXPECT_THAT(stuck("last"), testing::IsEmpty());
}

TEST_F(Term, ASecondCopyIsAskedAbout) {
    set_homework({.title = "Loops"});
    EXPECT_EQ(service::copy_homework(app, coach, {"h", "h"}, service::taught_class(app, coach, "3B"), "1d").size(), 1U);
    EXPECT_THAT(
        why([&] { return service::copy_homework(app, coach, {"h"}, service::taught_class(app, coach, "3B"), "2d"); }),
        HasSubstr("already has this homework: Loops"));
    EXPECT_THROW(service::copy_homework(app, coach, {"h"}, service::taught_class(app, coach, "3A"), ""), Refused);
    EXPECT_EQ(service::list_homework(app, coach).size(), 2U);
    EXPECT_NO_THROW(service::copy_homework(app, coach, {"h"}, service::taught_class(app, coach, "3A"), "1w"));
    EXPECT_NO_THROW(service::copy_homework(app, coach, {"h"}, service::taught_class(app, coach, "3B"), "1d", true));
}

TEST_F(Term, NothingOfADeletedHomeworkPassesToTheNextOfItsId) {
    const auto li = enrolled(add_user("li"), "3B", "teacher");
    set_homework();
    judged(at(1min, ann), {.problem = "sum"});
    const auto rejudge = service::start_rejudge(app, wang, service::allowed_scope(app, wang, {.contest = "h"}), true);
    store::JobRecord comparing{.key = "k", .kind = "similarity", .subject = "contest/h", .started_at = now};
    store::save_job(app.db(), comparing);
    ASSERT_TRUE(service::latest_comparison(app, wang, {.contest = "h"}));

    service::delete_homework(app, wang, service::editable_homework(app, wang, "h"));
    service::create_homework(app, li, "h", service::taught_class(app, li, "3B"), {.problems = "sum", .due = "+1d"});
    comparing.finished_at = now;
    store::save_job(app.db(), comparing);
    EXPECT_FALSE(service::latest_comparison(app, li, {.contest = "h"}));
    EXPECT_THROW(std::ignore = service::view_rejudge(app, li, rejudge), Refused);
    EXPECT_TRUE(service::recent_rejudges(app, li).empty());
    EXPECT_THROW(service::decide_rejudge(app, li, service::own_rejudge(app, li, rejudge), true), Refused);
}

TEST_F(Term, NoOtherIdBringsAnythingBack) {
    const service::HomeworkForm form{.problems = "sum", .due = "+1d"};
    const auto first = service::create_homework(app, wang, "", service::taught_class(app, wang, "3A"), form).id;
    service::delete_homework(app, wang, service::editable_homework(app, wang, first));
    EXPECT_NE(service::create_homework(app, wang, "", service::taught_class(app, wang, "3A"), form).id, first);

    const auto gone = add_user("cat").user->id;
    service::delete_user(app, coach, "cat", false);
    EXPECT_NE(add_user("dan").user->id, gone);

    store::save_job(app.db(), {.key = "k", .kind = "similarity", .subject = "maze", .started_at = now});
    store::delete_problem(app.db(), "maze", now);
    add_problem("maze");
    EXPECT_FALSE(service::latest_comparison(app, coach, {.problem = "maze"}));
}

TEST_F(Term, ARosterGivesNobodysAccountToAnother) {
    const auto name_of = [&](const char* user) { return service::find_user(app, user).display_name; };
    service::import_roster(app, wang, "id,name\nann,Ann Lee\n", {.into = "3A"});
    service::import_roster(app, wang, "id,name\nann,ANN  LEE\n", {.into = "3A"});
    const std::string other = "id,name\nann,Ann Wu\n";
    EXPECT_THAT(why([&] { return service::import_roster(app, coach, other, {.into = "3B"}); }),
                testing::AllOf(HasSubstr("2: ann (Ann Wu ≠ ANN  LEE)"), HasSubstr("such as 3b-")));
    EXPECT_THROW(service::import_roster(app, coach, other, {.merge = true}), Refused);
    EXPECT_THROW(service::import_roster(app, coach, "id,name\nbob,Bob Wu\n", {.into = "3A"}), Refused);
    EXPECT_EQ(service::find_class(app, coach, "3B").students, 1);

    EXPECT_EQ(service::import_roster(app, coach, other, {.prefix = "3b-", .into = "3B"}).slips.at(0).name, "3b-ann");
    EXPECT_EQ(name_of("ann"), "ANN  LEE");
    service::import_roster(app, coach, other, {.rename = true});
    EXPECT_EQ(name_of("ann"), "Ann Wu");
}

}  // namespace
}  // namespace gavel::contest
