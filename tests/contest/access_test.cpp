#include "judge/service/access.hpp"

#include <gmock/gmock.h>

#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "tests/contest/club.hpp"

namespace gavel::contest {
namespace {

using Access = Club;

TEST_F(Access, NothingTellsOfAHiddenProblemBeforeTheStart) {
    create("c", {.hide_problems = true});
    service::announce(app, coach, service::answerable_work(app, coach, "c"), "A", "Mind the overflow");
    auto preview = coach;
    preview.role = Role::student;
    for (const auto& viewer : {at(-1ms), at(-1ms, ann), at(-1ms, preview)}) {
        EXPECT_THROW(std::ignore = service::find_problem(app, viewer, "sum"), Refused);
        EXPECT_TRUE(service::list_contests(app, viewer).at(0).problems.empty());
        EXPECT_TRUE(service::view_contest(app, viewer, "c").problems.empty());
        EXPECT_TRUE(service::scoreboard(app, viewer, "c")->contest.problems.empty());
        EXPECT_TRUE(service::list_clarifications(app, viewer, "c").empty());
        EXPECT_THROW(std::ignore = service::review_contest(app, viewer, "c"), Refused);
    }
    EXPECT_EQ(why([&] { return try_submit(at(-1ms, ann), {.problem = "sum", .contest = "c"}); }),
              "There is no problem sum.");
    EXPECT_NO_THROW(std::ignore = service::find_problem(app, at(0ms, ann), "sum"));
    EXPECT_THROW(std::ignore = service::find_problem(app, at(0ms), "sum"), Refused);
    EXPECT_EQ(service::scoreboard(app, at(0ms), "c")->board.columns.size(), 2U);
    EXPECT_EQ(service::list_clarifications(app, at(0ms), "c").size(), 1U);
}

TEST_F(Access, SubmittingEarlyDoesNotTellWhichProblemsAContestHas) {
    create("c", {.problems = "sum"});
    for (const char* problem : {"sum", "maze"}) {
        EXPECT_EQ(why([&] { return try_submit(at(-1ms, ann), {.problem = problem, .contest = "c"}); }),
                  "The contest c has not started.");
    }
}

TEST_F(Access, WorkOpensAHiddenProblemAtItsStartToItsEntrantsAlone) {
    store::set_hidden(app.db(), "sum", true);
    create("c", {.users = "ann", .publish_board = true});
    create("later", {.start = "+11h", .problems = "sum", .users = "bob"});
    for (const auto elapsed : {-1h, 0h, 4h, 10h, 20h}) {
        EXPECT_EQ(service::visible_problem(app, at(elapsed, ann), "sum").has_value(), elapsed >= 0h);
        EXPECT_EQ(service::visible_problem(app, at(elapsed, bob), "sum").has_value(), elapsed >= 10h);
        EXPECT_THROW(std::ignore = service::find_problem(app, at(elapsed), "sum"), Refused);
    }
    EXPECT_THROW(service::start_virtual_run(app, at(4h, bob), "c"), Refused);
    EXPECT_THROW(service::ask_clarification(app, at(1h, bob), "c", "", "May I?"), Refused);
}

TEST_F(Access, ABoardIsForThoseWhoMayTakePartUntilItIsPublished) {
    create("c", {.publish_board = false});
    service::announce(app, coach, service::answerable_work(app, coach, "c"), "", "Well done, Ann");
    judged(at(1min, ann), {.problem = "sum"});
    EXPECT_EQ(board(at(1h, bob)), "ann:1/1");
    EXPECT_EQ(why([&] { return service::scoreboard(app, at(1h), "c"); }), "Log in first.");
    EXPECT_TRUE(service::view_contest(app, at(1h), "c").problems.empty());
    EXPECT_TRUE(service::list_clarifications(app, at(1h), "c").empty());
    service::edit_contest(app, coach, service::editable_contest(app, coach, "c"), {.publish_board = true});
    EXPECT_EQ(board(at(1h)), "ann:1/1");
    EXPECT_FALSE(service::copy_contest(app, coach, service::editable_contest(app, coach, "c"), "d", {.start = "+9h"})
                     .board_published);
}

TEST_F(Access, AClosedContestIsForItsUsersAndClasses) {
    bob = enrolled(bob, "3A");
    create("c", {.classes = "3a"});
    const auto id = judged(at(5min, bob), {.problem = "sum"});
    judged(at(7min, ann), {.problem = "sum"});
    EXPECT_EQ(board(at(1h, bob)), "bob:1/5");
    EXPECT_EQ(why([&] { return service::scoreboard(app, at(1h, ann), "c"); }), "There is no contest c.");
    EXPECT_TRUE(service::list_contests(app, at(1h)).empty());
    EXPECT_FALSE(rights(at(1h, ann), id).existence);

    service::add_entrants(app, at(1h, coach), service::editable_contest(app, at(1h, coach), "c"), "ann");
    EXPECT_EQ(board(at(1h, ann)), "bob:1/5 ann:1/7");
}

TEST_F(Access, AChangeOfClassLeavesFinishedBoardsAlone) {
    bob = enrolled(bob, "3A");
    const auto cat = enrolled(add_user("cat"), "3A");
    create("c", {.classes = "3A"});
    create("later", {.start = "+11h", .classes = "3A"});
    judged(at(5min, bob), {.problem = "sum"});
    for (const char* name : {"bob", "cat"}) {
        service::remove_member(app, at(9h, coach), service::taught_class(app, at(9h, coach), "3A"), name);
    }
    service::add_members(app, at(9h, coach), service::taught_class(app, at(9h, coach), "3A"), "ann", "student");
    service::edit_contest(app, at(9h, coach), service::editable_contest(app, at(9h, coach), "c"),
                          {.title = "Last year", .users = "", .classes = "3A"});
    EXPECT_EQ(board(at(9h, coach)), "bob:1/5 cat:0/0");
    EXPECT_EQ(board(at(9h, cat)), "bob:1/5 cat:0/0");
    EXPECT_EQ(service::scoreboard(app, at(9h, coach), "c")->board.rows.at(0).entrant.group, "3A");
    EXPECT_EQ(board(at(9h, coach), "later"), "ann:0/0");
}

TEST_F(Access, ProblemsHiddenForAContestOpenWhenItIsOverButNotWhenItIsDeleted) {
    create("c", {.problems = "sum", .users = "bob", .hide_problems = true});
    create("gone", {.problems = "maze", .hide_problems = true});
    EXPECT_THROW(std::ignore = service::find_problem(app, at(3h - 1ms, ann), "sum"), Refused);
    EXPECT_NO_THROW(std::ignore = service::find_problem(app, at(3h, ann), "sum"));
    EXPECT_THROW(std::ignore = service::find_problem(app, at(-1ms, ann), "maze"), Refused);
    service::delete_contest(app, coach, service::editable_contest(app, coach, "gone"));
    EXPECT_THROW(std::ignore = service::find_problem(app, at(9h, ann), "maze"), Refused);
}

TEST_F(Access, AVirtualRunClosesTheReviewAndTheReveal) {
    create("c");
    service::set_thawed(app, at(3h, coach), service::editable_contest(app, at(3h, coach), "c"), true);
    service::start_virtual_run(app, at(5h, bob), "c");
    EXPECT_THROW(std::ignore = service::review_contest(app, at(6h, bob), "c"), Refused);
    EXPECT_THROW(std::ignore = service::reveal_contest(app, at(6h, bob), "c"), Refused);
    EXPECT_NO_THROW(std::ignore = service::review_contest(app, at(8h, bob), "c"));
}

TEST_F(Access, TheFreezeHoldsForOthersUntilTheThaw) {
    create("c");
    const auto early = judged(at(2h - 1ms, ann), {.problem = "sum"});
    const auto late = judged(at(2h, ann), {.problem = "maze"});
    for (const auto& viewer : {at(2h + 1min), at(2h + 1min, bob), at(9h, bob)}) {
        EXPECT_FALSE(rights(viewer, early).existence);
        EXPECT_FALSE(rights(viewer, late).existence);
        EXPECT_EQ(board(viewer), "ann:1/119");
        EXPECT_EQ(service::view_contest(app, viewer, "c").problems.at(1).everyone.solves, 0);
        EXPECT_TRUE(service::list_submissions(app, viewer, {.contest = "c"}, 9).submissions.empty());
        EXPECT_THROW(std::ignore = service::reveal_contest(app, viewer, "c"), Refused);
        EXPECT_THROW(std::ignore = service::review_contest(app, viewer, "c"), Refused);
    }
    EXPECT_TRUE(rights(at(2h, ann), late).verdict);
    EXPECT_EQ(service::view_contest(app, at(2h, ann), "c").problems.at(1).mine.solved_at, 2h);
    EXPECT_EQ(board(at(2h, coach)), "ann:2/239");

    service::set_sources_open(app, coach, service::editable_contest(app, coach, "c"), true);
    EXPECT_TRUE(rights(at(3h, bob), early).verdict);
    EXPECT_FALSE(rights(at(3h, bob), late).existence);
    EXPECT_THROW(
        service::set_thawed(app, at(3h - 1ms, coach), service::editable_contest(app, at(3h - 1ms, coach), "c"), true),
        Refused);
    service::set_thawed(app, at(3h, coach), service::editable_contest(app, at(3h, coach), "c"), true);
    EXPECT_TRUE(rights(at(3h, bob), late).verdict);
    EXPECT_EQ(board(at(3h)), "ann:2/239");
}

TEST_F(Access, ALiveSubmissionCountsWhicheverContestItNames) {
    create("old", {.start = "now", .duration = "30m", .freeze = "0"});
    create("c");
    create("named", {.users = "ann"});
    judged(at(-50min, ann), {.problem = "sum"}, Verdict::wrong_answer);
    judged(at(1min, ann), {.problem = "sum", .contest = "old"});
    judged(at(2min, ann), {.problem = "maze", .contest = "named"});
    judged(at(3min, bob), {.problem = "sum"});
    judged(at(4min, coach), {.problem = "sum", .contest = "c"});
    EXPECT_EQ(board(at(1h)), "ann:2/3 bob:1/3");
    EXPECT_EQ(board(at(1h, ann), "named"), "ann:2/3");
    EXPECT_EQ(service::scoreboard(app, at(1h), "old")->board.rows.at(0).upsolved, 0);
    EXPECT_EQ(service::list_submissions(app, coach, {.contest = "c"}, 9).submissions.size(), 3U);
    EXPECT_EQ(service::list_submissions(app, coach, {.user_name = "ann", .contest = "c"}, 9).submissions.size(), 2U);
}

TEST_F(Access, OnlyAllowedLanguagesAreTakenWhileItRuns) {
    create("c", {.languages = "C"});
    EXPECT_EQ(why([&] { return try_submit(at(1min, ann), {.problem = "sum"}); }),
              "The contest c allows only these languages: c.");
    EXPECT_NO_THROW(try_submit(at(1min, ann), {.problem = "sum", .language = "c"}));
    EXPECT_NO_THROW(try_submit(at(3h, ann), {.problem = "sum"}));
}

TEST_F(Access, OpenSourcesCloseWhileTheProblemIsContested) {
    create("c", {.freeze = "0"});
    const auto id = judged(at(1min, ann), {.problem = "sum"});
    EXPECT_FALSE(rights(at(4h, bob), id).source);
    service::set_sources_open(app, coach, service::editable_contest(app, coach, "c"), true);
    EXPECT_FALSE(rights(at(2h, bob), id).source);
    EXPECT_TRUE(rights(at(4h, bob), id).source);
    EXPECT_FALSE(rights(at(4h), id).source);

    create("later", {.start = "+11h", .problems = "sum"});
    EXPECT_TRUE(rights(at(4h, bob), id).source);
    EXPECT_FALSE(rights(at(11h, bob), id).source);
    EXPECT_TRUE(rights(at(13h, bob), id).source);
    service::start_virtual_run(app, at(13h, bob), "c");
    EXPECT_FALSE(rights(at(13h, bob), id).source);
}

TEST_F(Access, QuestionsArePrivateUnlessAnsweredInPublic) {
    create("c");
    const auto id = service::ask_clarification(app, at(1min, ann), "c", "b", " May n be 0?\r\n");
    service::answer_clarification(app, at(2min, coach), service::answerable_work(app, at(2min, coach), "c"), id, "Yes",
                                  false);
    EXPECT_TRUE(service::list_clarifications(app, at(3min, bob), "c").empty());
    EXPECT_EQ(service::list_clarifications(app, at(3min, ann), "c").at(0).answer, "Yes");

    service::answer_clarification(app, at(4min, coach), service::answerable_work(app, at(4min, coach), "c"), id, "No",
                                  true);
    const auto shown = service::list_clarifications(app, at(5min), "c").at(0);
    EXPECT_EQ(std::tie(shown.problem, shown.asker, shown.question, shown.answer),
              std::tuple("maze", "", "May n be 0?", "No"));
    EXPECT_EQ(service::list_clarifications(app, coach, "c").at(0).asker, "ann");
    EXPECT_THROW(service::ask_clarification(app, at(1min), "c", "", "Who am I?"), Refused);
    EXPECT_THROW(service::ask_clarification(app, at(1min, ann), "c", "", std::string(9000, '?')), Refused);
}

}  // namespace
}  // namespace gavel::contest
