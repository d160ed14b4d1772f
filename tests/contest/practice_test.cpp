// Between contests: ladders, and what is left to upsolve.
#include <gmock/gmock.h>

#include "judge/service/classes/ladders.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/upsolving.hpp"
#include "judge/service/teams/teams.hpp"
#include "tests/contest/school.hpp"

namespace gavel::contest {
namespace {

struct Practice : School {
    Practice() { add_problem("tree"); }

    Contest set_ladder(const std::string& sections) {
        return service::create_ladder(app, at(0min, wang), "steps", service::taught_class(app, wang, "3A"),
                                      {.problems = sections});
    }

    // "problem:solves" for each that is left.
    std::string left(const Viewer& viewer) {
        std::string text;
        for (auto& each : service::left_to_upsolve(app, viewer)) {
            service::order_by_solves(app, viewer, each);
            for (const auto& [position, solves] : each.problems) {
                text += fmt::format("{}:{} ", each.contest.problems[position].id, solves);
            }
        }
        return text;
    }
};

TEST_F(Practice, ALaddersSectionsAreReadAsPeopleTypeThem) {
    const auto ladder = service::editable_homework(app, wang, set_ladder("sum").id);
    for (const std::string typed : {"Week 1: loops: sum, maze; 树: tree", "Week 1: loops:sum maze\r\n\r\n树：tree\r\n",
                                    "Week 1: loops:\nsum\nmaze\nEmpty:；树:\ntree"}) {
        service::edit_ladder(app, wang, ladder, {.problems = typed});
        EXPECT_EQ(
            service::filled_form(service::ladder_settings(), app, service::find_homework(app, wang, "steps")).problems,
            "Week 1: loops: sum, maze\n树: tree")
            << typed;
    }
    EXPECT_EQ(why([&] { service::edit_ladder(app, wang, ladder, {.problems = "A: sum; B: sum"}); }),
              "The problem sum is listed twice.");
    EXPECT_THAT(why([&] { service::edit_homework(app, wang, ladder, {.due = "+1d"}); }),
                testing::HasSubstr("is a ladder"));
}

TEST_F(Practice, ALadderCountsEverySolveAndIsNoGrade) {
    judged(at(-30min, ann), {.problem = "sum"});
    const auto ladder = set_ladder("Easy: sum, maze; Hard: tree");
    set_homework({.problems = "maze"});
    const Duration years_later = 24h * 1000;
    judged(at(years_later, ann), {.problem = "tree"});
    const auto sections = service::sections_of(ladder);
    for (const Grade& grade : {service::own_grade(app, at(years_later, ann), ladder),
                               service::grade_sheet(app, at(years_later, wang), "steps").grades.at(0)}) {
        EXPECT_EQ(std::pair(sections.at(0).solved_in(grade), sections.at(1).solved_in(grade)), std::pair(1, 1));
    }
    const auto term = service::term_sheet(app, at(years_later, wang), "3A");
    EXPECT_THAT(term.work, testing::ElementsAre(testing::Field(&Contest::id, "h")));
    EXPECT_EQ(term.lines.at(0).average, 0);
}

TEST_F(Practice, ALadderLiftsNoLimitOfOtherWorkAndProlongsNone) {
    const auto ladder = set_ladder("sum, maze");
    create("blind", {.problems = "sum", .classes = "3B", .feedback = "samples"});
    EXPECT_FALSE(rights(at(10min, ann), judged(at(5min, ann), {.problem = "sum"})).verdict);
    EXPECT_FALSE(service::own_grade(app, at(10min, ann), ladder).marks.at(0).solved);

    create("c", {.freeze = "0", .problems = "maze", .users = "ann,bob"});
    const auto bobs = judged(at(5min, bob), {.problem = "maze"});
    service::set_sources_open(app, coach, service::editable_contest(app, coach, "c"), true);
    EXPECT_TRUE(rights(at(4h, ann), bobs).source);
    EXPECT_TRUE(on(at(4h, ann), "maze").editorial);
}

TEST_F(Practice, WhatIsLeftToUpsolveFollowsThePublicBoard) {
    const Viewer cat = add_user("cat");
    const Viewer dan = add_user("dan");
    service::create_team(app, coach, "red", {.members = "ann,wang"});
    add_problem("easy");
    create("c", {.problems = "sum,maze,tree,easy", .users = "bob,cat,dan", .teams = "red"});
    judged(at(5min, wang), {.problem = "easy"});
    judged(at(6min, bob), {.problem = "tree"});
    judged(at(150min, cat), {.problem = "maze"});
    judged(at(151min, dan), {.problem = "maze"});
    EXPECT_EQ(left(at(170min, ann)), "");
    EXPECT_EQ(left(at(4h, ann)), "tree:1 sum:0 maze:0 ");
    service::set_thawed(app, at(4h, coach), service::editable_contest(app, coach, "c"), true);
    EXPECT_EQ(left(at(4h, ann)), "maze:2 tree:1 sum:0 ");
    judged(at(5h, ann), {.problem = "maze"});
    EXPECT_EQ(left(at(6h, ann)), "tree:1 sum:0 ");
    service::start_virtual_run(app, at(7h, ann), "c");
    EXPECT_EQ(left(at(8h, ann)), "");
}

TEST_F(Practice, APublishedBoardGivesAnOutsiderNothingToUpsolve) {
    store::set_hidden(app.db(), "maze", true);
    create("c", {.users = "bob", .publish_board = true});
    EXPECT_TRUE(service::left_to_upsolve(app, at(4h, ann), "c").empty());
    EXPECT_EQ(left(at(4h, bob)), "sum:0 maze:0 ");
}

}  // namespace
}  // namespace gavel::contest
