// Classes, homework and exams, through the services.
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/roster.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/classes/help.hpp"
#include "judge/service/classes/homework.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/review/comments.hpp"
#include "judge/service/submissions/placement.hpp"
#include "judge/service/submissions/result_json.hpp"
#include "judge/store/problem_owners.hpp"
#include "support/strings.hpp"
#include "tests/contest/school.hpp"

namespace gavel::contest {
namespace {

TEST_F(School, TheFirstFailureShowsWhileJudgingGoesOnToThoseWhoMaySeeTheVerdict) {
    set_homework();
    const SubmissionId id = try_submit(at(1min, ann), {.problem = "sum"});
    const auto judging = service::claim_judging(app).value();
    service::report_test(app, judging, {.name = "secret/trap", .verdict = Verdict::time_limit});
    const auto progress = [&](const Viewer& viewer) {
        const auto view = service::view_submission(app, at(2min, viewer), id);
        return service::submission_json(view).at("progress").as_object();
    };
    EXPECT_EQ(progress(ann).at("first_failure").at("verdict"), "TLE");
    EXPECT_NE(progress(ann).at("first_failure").at("name"), "secret/trap");

    service::edit_homework(app, wang, service::editable_homework(app, wang, "h"), {.feedback = "samples"});
    EXPECT_FALSE(progress(ann).contains("first_failure"));
    EXPECT_EQ(progress(ann).at("done"), 0);
    EXPECT_TRUE(progress(wang).contains("first_failure"));
}

TEST_F(School, AllOrNothingIsJudgedUntilTheFirstFailure) {
    set_homework({.partial = false});
    try_submit(at(1min, ann), {.problem = "sum"});
    EXPECT_EQ(service::load_job(app, service::claim_judging(app).value()).coverage, pipeline::Coverage::until_failure);
}

TEST_F(School, AGradeIsTheBestAfterThePenaltyByWeight) {
    set_homework();
    judged(at(-1ms, ann), {.problem = "sum"});
    EXPECT_EQ(sheet(), "ann:0");
    earning(at(2h - 1ms, ann), "sum", 60);
    judged(at(2h, ann), {.problem = "sum"});
    EXPECT_EQ(sheet(), "ann:15");
    earning(at(3h, ann), "maze", 8, {{"small", 8, 8}, {"large", 0, 12}});
    EXPECT_EQ(sheet(), "ann:30*");
    judged(at(4h, ann), {.problem = "maze"});
    EXPECT_EQ(sheet(), "ann:30*");

    service::edit_homework(app, wang, service::editable_homework(app, wang, "h"), {.partial = false});
    EXPECT_EQ(sheet(), "ann:12.5*");
    service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "ann", {.due = "+6h"});
    EXPECT_EQ(sheet(), "ann:100");
    service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "ann",
                               {.due = "", .grade = "70", .note = "Shown in class"});
    EXPECT_EQ(service::own_grade(app, at(5h, ann), service::find_homework(app, at(5h, ann), "h")).score(), 70);
    service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "ann", {.grade = ""});
    service::edit_homework(app, wang, service::editable_homework(app, wang, "h"), {.due = "+9h"});
    EXPECT_EQ(sheet(), "ann:100");
}

TEST_F(School, WorkCountsForWhoeverJoinsLaterAndStaysForWhoeverLeaves) {
    set_homework();
    judged(at(1min, bob), {.problem = "maze"});
    service::join_class(app, bob, " " + lower_case(service::find_class(app, wang, "3a").code.value()));
    EXPECT_EQ(sheet(), "ann:0 bob:75");
    for (const char* name : {"ann", "bob"}) {
        service::remove_member(app, wang, service::taught_class(app, wang, "3A"), name);
    }
    EXPECT_EQ(sheet(), "bob:75");
    service::set_joining(app, wang, service::taught_class(app, wang, "3A"), false);
    EXPECT_THROW(service::join_class(app, bob, ""), Refused);
}

TEST_F(School, HomeworkIsBetweenAStudentAndHerTeachers) {
    set_homework();
    const auto cat = enrolled(add_user("cat"), "3A");
    const auto aide = enrolled(add_user("aide"), "3A", "assistant");
    const auto other = enrolled(add_user("li"), "3B", "teacher");
    const auto id = judged(at(1min, ann), {.problem = "sum"});
    for (const auto& viewer : {at(9h), at(9h, cat), at(9h, bob), at(9h, other)}) {
        EXPECT_FALSE(rights(viewer, id).existence);
        EXPECT_THROW(std::ignore = service::grade_sheet(app, viewer, "h"), Refused);
        EXPECT_THROW(std::ignore = service::scoreboard(app, viewer, "h"), Refused);
        EXPECT_THROW(std::ignore = service::term_sheet(app, viewer, "3A", "ann"), Refused);
    }
    EXPECT_TRUE(rights(at(9h, aide), id).source);
    EXPECT_FALSE(rights(at(9h, wang), id).hidden_tests);
    EXPECT_THROW(
        service::set_student_terms(app, aide, service::editable_homework(app, aide, "h"), "ann", {.grade = "100"}),
        Refused);
    EXPECT_THROW(std::ignore = service::find_homework(app, at(-1ms, ann), "h"), Refused);
}

TEST_F(School, ATeacherCannotReachBeyondHerClasses) {
    EXPECT_THROW(service::add_members(app, wang, service::taught_class(app, wang, "3A"), "bob", "student"), Refused);
    EXPECT_THROW(service::reset_password(app, wang, service::managed_user(app, wang, "bob"), "a new password"),
                 Refused);
    enrolled(enrolled(add_user("li"), "3B", "teacher"), "3A");
    EXPECT_THROW(service::reset_password(app, wang, service::managed_user(app, wang, "li"), "a new password"), Refused);
    EXPECT_THROW(service::import_roster(app, wang, "username\nbob\n", {.merge = true, .into = "3A"}), Refused);
    EXPECT_THROW(service::import_roster(app, wang, "username\nnew\n", {.into = "3B"}), Refused);
    service::ContestForm form{.start = "+1h", .duration = "1h", .problems = "sum"};
    for (const auto& [classes, users, open] :
         {std::tuple{"", "", true}, {"3A", "", true}, {"3A,3B", "", false}, {"3A", "bob", false}}) {
        std::tie(form.classes, form.users, form.open) = std::tuple{classes, users, open};
        EXPECT_THROW(service::create_contest(app, as_teacher(wang), "c", form), Refused) << classes << users;
    }
    form.users = "";
    EXPECT_NO_THROW(service::create_contest(app, as_teacher(wang), "c", form));
}

TEST_F(School, ARosterDoesNotMergeWithAStrangersAccount) {
    User stranger = add_user("s001").user.value();
    stranger.registered = true;
    store::update_user(app.db(), stranger);
    const std::string roster = "username,name,class\nann,Ann,4A\nS001,Mei,4A\n";
    EXPECT_THAT(why([&] { return service::import_roster(app, coach, roster, {}); }), testing::HasSubstr("3: s001"));
    EXPECT_THROW(std::ignore = service::find_class(app, coach, "4A"), Refused);
    service::import_roster(app, coach, roster, {.merge = true});
    service::import_roster(app, coach, "username,class\nann,5A\ns001,5A\n", {});
    EXPECT_EQ(service::find_class(app, coach, "4A").students, 0);
    EXPECT_EQ(service::find_user(app, "ann").classes.size(), 2U);
}

TEST_F(School, AContestTurnsHelpOffForAllButAnotherClassAtWork) {
    set_homework();
    const auto stranger = add_user("stranger");
    create("b", {.duration = "9h", .classes = "3B"});
    for (const auto& viewer : {ann, bob, stranger}) {
        EXPECT_TRUE(on(at(-1ms, viewer), "sum").help);
        EXPECT_EQ(on(at(1min, viewer), "sum").help, viewer.is(ann.user->id));
        EXPECT_FALSE(on(at(5h, viewer), "sum").help);
        EXPECT_TRUE(on(at(9h, viewer), "sum").help);
    }
    create("a", {.problems = "sum", .classes = "3A"});
    EXPECT_FALSE(on(at(1min, ann), "sum").help);
    service::edit_contest(app, coach, service::editable_contest(app, coach, "a"), {.feedback = "everything"});
    EXPECT_TRUE(on(at(1min, ann), "sum").help);
}

TEST_F(School, AnotherClassesExamTakesNoVerdictFromHomework) {
    const auto homework = set_homework();
    create("b", {.duration = "9h", .rules = "oi", .classes = "3B", .exam = true});
    judged(at(1min, ann), {.problem = "maze"});
    EXPECT_EQ(service::own_grade(app, at(5h, ann), homework).score(), 75);
    EXPECT_FALSE(rights(at(5h, ann), judged(at(5h, ann), {.problem = "sum"})).verdict);
}

TEST_F(School, PracticeIsForHerTeachersAndDeletedHomeworkForItsStaff) {
    const auto aide = enrolled(add_user("aide"), "3A", "assistant");
    const auto club_teacher = enrolled(add_user("li"), "club", "teacher");
    ann = enrolled(ann, "club");
    const auto practice = judged(ann, {.problem = "sum"});
    set_homework();
    const auto homework = judged(at(1min, ann), {.problem = "sum"});
    service::add_comment(app, at(2min, wang), service::commentable_submission(app, at(2min, wang), homework), "", 1,
                         "Good");
    service::delete_homework(app, at(3min, wang), service::editable_homework(app, at(3min, wang), "h"));

    const auto listed = [&](const Viewer& viewer) {
        std::vector<SubmissionId> ids;
        for (const auto& each : service::list_submissions(app, at(1h, viewer), {}, 9).submissions) {
            ids.push_back(each.id);
        }
        return ids;
    };
    EXPECT_THAT(listed(wang), testing::ElementsAre(homework, practice));
    EXPECT_THAT(listed(aide), testing::ElementsAre(homework));
    EXPECT_THAT(listed(club_teacher), testing::ElementsAre(practice));
    EXPECT_THAT(listed(enrolled(add_user("cat"), "3A")), testing::IsEmpty());
    EXPECT_EQ(service::read_comments(app, wang, service::view_submission(app, wang, homework)).size(), 1U);

    service::delete_class(app, coach, service::taught_class(app, coach, "3A"));
    EXPECT_THAT(listed(enrolled(add_user("zhao"), "3A", "teacher")), testing::IsEmpty());
}

TEST_F(School, DeletedHomeworkLeavesAHiddenProblemWithThoseWhoHaveWorkOnIt) {
    set_homework();
    for (const char* problem : {"sum", "maze"}) {
        store::set_hidden(app.db(), problem, true);
    }
    judged(at(1min, ann), {.problem = "sum"});
    service::delete_homework(app, at(2min, wang), service::editable_homework(app, at(2min, wang), "h"));
    for (const auto& viewer : {ann, wang, bob}) {
        EXPECT_EQ(on(at(1h, viewer), "sum").statement, !viewer.is(bob.user->id));
        EXPECT_FALSE(on(at(1h, viewer), "maze").statement);
    }
}

TEST_F(School, OpenSourcesTellAStrangerNoRealName) {
    service::edit_user(app, coach, "ann", {.display_name = "Ann Lee"});
    create("c", {.freeze = "0"});
    const auto id = judged(at(1min, ann), {.problem = "sum"});
    service::set_sources_open(app, coach, service::editable_contest(app, coach, "c"), true);
    EXPECT_EQ(service::view_submission(app, at(4h, bob), id).submission.user_display_name, "ann");
    EXPECT_EQ(service::list_submissions(app, at(4h, bob), {.user_name = "ANN"}, 9).submissions.size(), 1U);
    EXPECT_TRUE(service::list_submissions(app, at(4h, bob), {.user_name = "Ann Lee"}, 9).submissions.empty());
    EXPECT_EQ(service::scoreboard(app, at(4h, bob), "c")->board.rows.at(0).entrant.name, "ann");
    EXPECT_EQ(service::scoreboard(app, at(4h, wang), "c")->board.rows.at(0).entrant.name, "Ann Lee");
}

TEST_F(School, OutsideHerOwnTimeAnExamShowsNothingAndTakesOnlyNamedHomework) {
    const auto homework = set_homework();
    create("c", {.problems = "sum", .classes = "3A", .exam = true, .own_time = "30m"});
    service::announce(app, coach, service::answerable_work(app, coach, "c"), "A", "Mind the overflow");
    const auto shows_titles = [&](Duration elapsed) {
        const bool shown = service::find_contest(app, at(elapsed, ann), "c").problems.at(0).id == "sum";
        EXPECT_EQ(service::scoreboard(app, at(elapsed, ann), "c")->contest.problems.at(0).id == "sum", shown);
        EXPECT_EQ(service::api_view(app, at(elapsed, ann), "c")->problem_id(0) == "sum", shown);
        EXPECT_EQ(service::list_clarifications(app, at(elapsed, ann), "c").empty(), !shown);
        return shown;
    };
    EXPECT_FALSE(shows_titles(10min));
    service::open_contest(app, at(20min, ann), "c");
    EXPECT_TRUE(shows_titles(20min));
    EXPECT_FALSE(shows_titles(50min));
    EXPECT_TRUE(shows_titles(3h));

    judged(at(1h, ann), {.problem = "sum", .contest = "h"});
    service::edit_contest(app, at(1h, coach), service::editable_contest(app, at(1h, coach), "c"),
                          {.title = "Saved again"});
    EXPECT_EQ(service::own_grade(app, at(1h, ann), homework).score(), 25);
    EXPECT_EQ(board(at(2h, wang)), "ann:0/0");
}

TEST_F(School, UnderOiRulesTheLastCountsAndNoRouteTellsAVerdictEarly) {
    const auto homework = set_homework();
    create("open", {.freeze = "0"});
    create("c", {.rules = "oi", .problems = "sum:2,maze", .classes = "3A"});
    judged(at(1min, ann), {.problem = "maze"});
    earning(at(2min, ann), "maze", 30);
    try_submit(at(3min, ann), {.problem = "sum"});
    const auto id = finish_next({.verdict = Verdict::accepted,
                                 .score = 100,
                                 .tests = {{.name = "sample/1", .sample = true, .verdict = Verdict::accepted},
                                           {.name = "secret/edges", .verdict = Verdict::accepted}}});
    const auto during = at(1h, ann);
    const auto json = service::submission_json(service::view_submission(app, during, id));
    EXPECT_EQ(json.at("status"), "done");
    EXPECT_EQ(json.at("tests").as_array().size(), 1U);
    EXPECT_FALSE(json.contains("verdict") || json.contains("score"));
    EXPECT_EQ(board(during), "ann:0/0");
    EXPECT_EQ(board(during, "open"), "");
    EXPECT_EQ(service::view_contest(app, during, "c").problems.at(0).mine.score, 0);
    EXPECT_EQ(service::own_grade(app, during, homework).score(), 0);
    EXPECT_EQ(service::term_sheet(app, during, "3A", "ann").lines.at(0).grades.at(0)->score, 0);
    EXPECT_TRUE(service::list_submissions(app, during, {.verdict = Verdict::accepted}, 9).submissions.empty());
    EXPECT_TRUE(std::ranges::none_of(service::list_problems(app, during),
                                     [](auto& listed) { return listed.progress == service::Progress::solved; }));

    EXPECT_EQ(service::scoreboard(app, at(1h, wang), "c")->board.rows.at(0).total.score, 230);
    EXPECT_EQ(service::scoreboard(app, at(3h, ann), "c")->board.rows.at(0).total.score, 230);
    EXPECT_TRUE(rights(at(3h, ann), id).verdict);
}

TEST_F(School, AnExamShutsOutAllElseDuringEachStudentsOwnTime) {
    const auto earlier = judged(ann, {.problem = "sum"});
    store::set_hidden(app.db(), "sum", true);
    create("c", {.problems = "sum", .classes = "3A", .exam = true, .own_time = "30m"});
    EXPECT_THROW(std::ignore = service::find_problem(app, at(10min, ann), "sum"), Refused);
    EXPECT_NO_THROW(std::ignore = service::find_problem(app, at(10min, ann), "maze"));
    EXPECT_TRUE(rights(at(-1ms, ann), earlier).source);
    EXPECT_FALSE(rights(at(10min, ann), earlier).source);
    EXPECT_THROW(service::open_contest(app, at(-1ms, ann), "c"), Refused);
    service::open_contest(app, at(1h, ann), "c");
    service::open_contest(app, at(70min, ann), "c");
    EXPECT_THROW(std::ignore = service::find_problem(app, at(61min, ann), "maze"), Refused);
    EXPECT_FALSE(rights(at(61min, ann), earlier).source);
    const auto sent = judged(at(65min, ann), {.problem = "sum"});
    EXPECT_TRUE(rights(at(66min, ann), sent).source);
    EXPECT_FALSE(service::list_problems(app, at(66min, ann)).at(0).problem.hidden);
    EXPECT_EQ(why([&] { return try_submit(at(90min, ann), {.problem = "sum"}); }), "Your time in c is over.");
    EXPECT_EQ(why([&] { return try_submit(at(90min, ann), {.problem = "sum", .contest = "c"}); }),
              "Your time in c is over.");
    for (const auto id : {earlier, sent}) {
        EXPECT_FALSE(rights(at(90min, ann), id).source);
        EXPECT_TRUE(rights(at(3h, ann), id).source);
    }
    EXPECT_EQ(board(at(2h, wang)), "ann:1/5");

    const auto exam = service::find_contest(app, wang, "c");
    service::note_presence(app, at(100min, ann), "10.0.0.9");
    service::note_presence(app, at(61min, ann), "10.0.0.1");
    service::note_presence(app, at(62min, ann), "10.0.0.1");
    EXPECT_TRUE(service::second_addresses(app, exam).empty());
    service::note_presence(app, at(63min, ann), "10.0.0.2");
    EXPECT_EQ(service::second_addresses(app, exam).size(), 2U);
}

TEST_F(School, HomeworkMustBeNamedOnlyOutsideHerOwnTimeInAnExam) {
    set_homework();
    create("c", {.problems = "sum", .classes = "3A", .exam = true, .own_time = "30m"});
    service::open_contest(app, at(10min, ann), "c");
    EXPECT_FALSE(service::must_name_work(app, at(20min, ann), "sum"));
    EXPECT_FALSE(service::must_name_work(app, at(1h, ann), "maze"));
    EXPECT_FALSE(service::must_name_work(app, at(1h, bob), "sum"));
    EXPECT_TRUE(service::must_name_work(app, at(1h, ann), "sum"));
    EXPECT_THROW(try_submit(at(1h, ann), {.problem = "sum"}), Refused);
    EXPECT_NO_THROW(try_submit(at(1h, ann), {.problem = "sum", .contest = "h"}));
}

TEST_F(School, AnExamTakesNoQuestionAndAnnouncesNoCommentThatItWouldHide) {
    set_homework();
    const auto id = judged(at(1min, ann), {.problem = "sum"});
    service::add_comment(app, at(2min, wang), service::commentable_submission(app, at(2min, wang), id), "", 1, "Neat");
    create("c", {.start = "+2h", .problems = "maze", .classes = "3A", .exam = true});
    EXPECT_FALSE(service::newly_commented(app, at(90min, ann)));
    EXPECT_EQ(why([&] { return service::ask_clarification(app, at(90min, ann), "h", "", "Why?"); }),
              "During an exam you can ask only about the exam.");
    EXPECT_NO_THROW(service::ask_clarification(app, at(90min, ann), "c", "", "Why?"));
    EXPECT_EQ(service::newly_commented(app, at(5h, ann)), id);
}

TEST_F(School, MakingAColleagueAStudentShowsNoSolutionToHerOwnProblems) {
    const auto li = enrolled(add_user("li"), "3A", "teacher");
    store::set_owner(app.db(), "sum", li.user->id);
    const auto solution = judged(at(1min, li), {.problem = "sum"});
    const auto practice = judged(at(2min, li), {.problem = "maze"});
    service::add_members(app, at(3min, wang), service::taught_class(app, at(3min, wang), "3A"), "li", "student");
    EXPECT_FALSE(rights(at(4min, wang), solution).existence);
    EXPECT_TRUE(rights(at(4min, wang), practice).source);
}

TEST_F(School, ACopyMovesEveryDateAndNoGrade) {
    const auto original = set_homework();
    service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "ann", {.grade = "70"});
    EXPECT_THROW(service::copy_homework(app, wang, {"h"}, service::taught_class(app, wang, "3B"), "1w"), Refused);
    const auto copy = service::copy_homework(app, coach, {"h"}, service::taught_class(app, coach, "3B"), "168h").at(0);
    EXPECT_EQ(copy.closes() - original.closes(), 168h);
    EXPECT_EQ(service::grade_sheet(app, coach, copy.id).grades.at(0).score(), 0);
}

TEST_F(School, TheTeacherSeesWhoIsStuckAndWhoHasNotStarted) {
    set_homework();
    const auto cat = enrolled(add_user("cat"), "3A");
    enrolled(add_user("dan"), "3A");
    judged(at(1min, cat), {.problem = "maze"}, Verdict::wrong_answer);
    judged(at(2min, ann), {.problem = "sum"}, Verdict::wrong_answer);
    judged(at(3min, cat), {.problem = "sum"}, Verdict::wrong_answer);
    judged(at(4min, ann), {.problem = "sum"}, Verdict::wrong_answer);
    const auto help = service::who_needs_help(app, at(5min, wang), "h");
    EXPECT_EQ(help.not_started.at(0).id, "dan");
    ASSERT_EQ(help.stuck.size(), 2U);
    EXPECT_EQ(std::tie(help.stuck[0].student.id, help.stuck[0].mark.first_try, help.stuck[0].mark.tries),
              std::tuple("ann", 2min, 2));
    EXPECT_EQ(help.mistakes.at(0).students, 2U);
}

TEST_F(School, AccountsGoButTheLastAdminStays) {
    create("c");
    judged(at(1min, ann), {.problem = "sum"});
    try_submit(at(2min, ann), {.problem = "maze"});
    EXPECT_EQ(board(at(1h)), "ann:1/1");
    EXPECT_THROW(service::delete_user(app, coach, "ann", false), Refused);
    service::delete_user(app, coach, "ann", true);
    EXPECT_EQ(board(at(1h)), "");
    EXPECT_THROW(service::edit_user(app, the_judge(), "coach", {.admin = false}), Refused);
    EXPECT_THROW(service::edit_user(app, the_judge(), "coach", {.disabled = true}), Refused);
    EXPECT_THROW(service::delete_user(app, the_judge(), "coach", true), Refused);
    EXPECT_THROW(service::edit_user(app, coach, "bob", {.name = "WANG"}), Refused);
    service::edit_user(app, coach, "wang", {.admin = true});
    EXPECT_NO_THROW(service::edit_user(app, coach, "coach", {.admin = false}));
}

TEST_F(School, PrivacyKeepsEvenPublishedBoardsFromVisitors) {
    create("c");
    EXPECT_NO_THROW(std::ignore = service::api_view(app, at(1h), "c"));
    service::set_hides_from_visitors(app, coach, true);
    EXPECT_TRUE(service::list_contests(app, at(1h)).empty());
    EXPECT_THROW(std::ignore = service::scoreboard(app, at(1h), "c"), Refused);
    EXPECT_THROW(std::ignore = service::api_view(app, at(1h), "c"), Refused);
}

}  // namespace
}  // namespace gavel::contest
