#include <boost/json/serialize.hpp>
#include <gmock/gmock.h>

#include "judge/contest/api/objects.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/contests/api_view.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/entrants.hpp"
#include "judge/service/review/similarity.hpp"
#include "judge/service/submissions/kept_outputs.hpp"
#include "judge/service/teams/forming.hpp"
#include "tests/contest/school.hpp"

namespace gavel::contest {
namespace {

using testing::HasSubstr;

// Ann and Cat, both in 3A, are the team red. Dan is in 3A too.
struct Teams : School {
    Teams() { service::create_team(app, coach, "red", {.name = "Red Pandas", .members = "ann,cat"}); }

    void change_red(const Viewer& by, const service::TeamForm& form) {
        service::edit_team(app, by, service::managed_team(app, by, "red"), form);
    }

    // "id(members)" for each row.
    std::string rows(const std::string& id = "c") {
        std::string text;
        for (const auto& entrant : service::list_entrants(app, id)) {
            text += entrant.is_team() ? fmt::format("{}({}) ", entrant.id, member_names(entrant)) : entrant.id + " ";
        }
        return text;
    }

    bool has_solved(const Viewer& viewer, const ProblemId& problem) {
        return service::RightsReader{app, viewer}.has_solved(problem);
    }

    // To `sum`, as if it were an output-only task with two tests.
    void send_outputs(const Viewer& author, double first, double second) {
        const auto id =
            earning(author, "sum", 0, {{"all", 0, 100, {{"1", first}, {"2", second}}, problems::Aggregation::sum}});
        store::Transaction transaction{app.db()};
        app.db().execute("UPDATE submissions SET language = ? WHERE id = ?", outputs_language, id);
        transaction.commit();
    }

    std::vector<std::string> api_values(const Viewer& viewer, std::string_view type, std::string_view property) {
        const auto view = service::api_view(app, viewer, "c", service::Runs::read);
        const auto listed = std::ranges::find(api::list_endpoints(), type, &api::Endpoint::type)->collect(*view);
        std::vector<std::string> values;
        for (std::size_t i = 0; i < listed.size; ++i) {
            const auto value = listed.object(i)[property];
            values.emplace_back(value.is_string() ? std::string{value.get_string()} : serialize(value));
        }
        return values;
    }

    const Viewer cat = enrolled(add_user("cat"), "3A");
    const Viewer dan = enrolled(add_user("dan"), "3A");
};

TEST_F(Teams, ShareOneRowWithItsPenaltiesAndEachGetsTheCredit) {
    create("c", {.teams = "red", .classes = "3A"});
    judged(at(5min, ann), {.problem = "sum"}, Verdict::wrong_answer);
    judged(at(10min, cat), {.problem = "sum"});
    judged(at(12min, dan), {.problem = "sum"});
    EXPECT_EQ(board(at(1h, coach)), "dan:1/12 red:1/30");
    EXPECT_EQ(service::view_contest(app, at(1h, ann), "c").problems.at(0).mine.tries, 2);
    EXPECT_TRUE(has_solved(at(1h, ann), "sum"));
    EXPECT_FALSE(has_solved(at(1h, ann), "maze"));

    service::set_thawed(app, at(4h, coach), service::editable_contest(app, coach, "c"), true);
    EXPECT_EQ(service::term_sheet(app, at(4h, wang), "3A").lines.at(0).average, 50);
    EXPECT_EQ(service::term_sheet(app, at(4h, ann), "3A", "ann").lines.at(0).average, 50);
    service::delete_contest(app, at(5h, coach), service::editable_contest(app, coach, "c"));
    EXPECT_TRUE(has_solved(at(6h, ann), "sum"));
}

TEST_F(Teams, ReadEachOthersCodeInTheContestAndNowhereElse) {
    add_problem("other");
    create("c", {.teams = "red", .classes = "3A"});
    const auto before = judged(at(-5min, ann), {.problem = "sum"});
    const auto during = judged(at(5min, ann), {.problem = "sum"});
    const auto beside = judged(at(6min, ann), {.problem = "other"});
    const auto after = judged(at(4h, ann), {.problem = "maze", .contest = "c"});
    EXPECT_TRUE(rights(at(5h, cat), during).source);
    EXPECT_FALSE(rights(at(5h, dan), during).existence);
    for (const auto id : {before, beside, after}) {
        EXPECT_FALSE(rights(at(5h, cat), id).existence) << number(id);
    }
    for (const SubmissionFilter& filter : {SubmissionFilter{}, {.contest = "c"}, {.contest = "c", .team = "red"}}) {
        EXPECT_THAT(service::list_submissions(app, at(5h, cat), filter, 10).submissions,
                    testing::ElementsAre(testing::Field(&Submission::id, during)));
    }
}

TEST_F(Teams, AMateLearnsNoVerdictThatIsWithheld) {
    create("c", {.rules = "oi", .teams = "red"});
    const auto id = judged(at(5min, ann), {.problem = "sum"});
    EXPECT_TRUE(rights(at(1h, cat), id).source);
    EXPECT_FALSE(rights(at(1h, cat), id).verdict || has_solved(at(1h, cat), "sum"));
    EXPECT_TRUE(has_solved(at(4h, cat), "sum"));
}

TEST_F(Teams, ShareQuestionsTheirOwnTimeAndTheirStatus) {
    create("c", {.teams = "red", .classes = "3A", .own_time = "1h"});
    service::open_contest(app, at(30min, ann), "c");
    service::open_contest(app, at(40min, cat), "c");
    judged(at(45min, cat), {.problem = "sum"});
    EXPECT_EQ(board(at(1h, coach)), "red:1/15 dan:0/0");
    EXPECT_THAT(why([&] { try_submit(at(95min, cat), {.problem = "maze"}); }), HasSubstr("is over"));

    service::ask_clarification(app, at(50min, ann), "c", "", "Why?");
    EXPECT_EQ(service::list_clarifications(app, at(1h, cat), "c").at(0).asker, "ann");
    EXPECT_TRUE(service::list_clarifications(app, at(1h, dan), "c").empty());

    service::set_entrant_status(app, coach, service::editable_contest(app, coach, "c"), "red", "disqualified");
    EXPECT_EQ(service::view_contest(app, at(1h, cat), "c").status, EntrantStatus::disqualified);
    EXPECT_EQ(board(at(1h, coach)), "dan:0/0");
}

TEST_F(Teams, NobodyIsInTwoRows) {
    service::create_team(app, coach, "blue", {.members = "bob,cat"});
    EXPECT_THAT(why([&] { create("c", {.teams = "red,blue"}); }), HasSubstr("cat plays for the team red"));
    EXPECT_THAT(why([&] { create("c", {.users = "ann", .teams = "red"}); }), HasSubstr("ann plays for the team red"));
    change_red(coach, {.members = "ann"});
    create("c", {.teams = "red,blue", .open = true});
    EXPECT_THAT(why([&] { change_red(coach, {.members = "ann,bob"}); }), HasSubstr("bob plays for the team blue"));

    judged(at(5min, dan), {.problem = "sum"});
    EXPECT_EQ(board(at(6min, coach)), "dan:1/5 red:0/0 blue:0/0");
    change_red(at(10min, coach), {.members = "ann,dan"});
    EXPECT_EQ(board(at(11min, coach)), "red:1/5 blue:0/0");
}

TEST_F(Teams, AndUsersHaveDifferentIds) {
    EXPECT_THAT(why([&] { service::create_team(app, coach, "Bob", {.members = "ann"}); }), HasSubstr("already"));
    EXPECT_THAT(why([&] { service::edit_user(app, coach, "bob", {.name = "RED"}); }), HasSubstr("is taken"));
    EXPECT_THAT(why([&] { service::add_user(app, coach, {.name = "red", .password = "secret"}); }),
                HasSubstr("is taken"));
}

TEST_F(Teams, AFinishedBoardKeepsItsMembers) {
    create("c", {.teams = "red"});
    create("next", {.start = "+48h", .teams = "red"});
    const auto sent = judged(at(5min, ann), {.problem = "sum"});
    change_red(at(4h, coach), {.name = "Pandas", .members = "ann,dan"});
    service::edit_contest(app, at(4h, coach), service::editable_contest(app, coach, "c"), {.teams = "red"});
    service::edit_user(app, coach, "cat", {.name = "kat", .display_name = "Kat"});
    EXPECT_EQ(rows() + rows("next"), "red(ann, Kat) red(ann, dan) ");
    EXPECT_EQ(service::list_entrants(app, "c").at(0).name, "Pandas");
    EXPECT_TRUE(rights(at(5h, cat), sent).source);
    EXPECT_FALSE(rights(at(5h, dan), sent).existence);
    EXPECT_THAT(why([&] { service::delete_user(app, coach, "kat", false); }), HasSubstr("Disable the account"));

    service::delete_team(app, at(5h, coach), service::managed_team(app, coach, "red"));
    service::create_team(app, coach, "red", {.members = "bob"});
    EXPECT_EQ(rows() + rows("next"), "red(ann, Kat) ");
    service::delete_user(app, coach, "kat", true);
    EXPECT_EQ(rows() + board(at(6h, coach)), "red(ann) red:1/5");
}

TEST_F(Teams, AMemberWhoHasSubmittedStaysInARunningContest) {
    create("c", {.teams = "red"});
    const auto sent = judged(at(5min, ann), {.problem = "sum"});
    change_red(at(10min, coach), {.members = "dan"});
    EXPECT_EQ(rows() + board(at(1h, coach)), "red(ann, dan) red:1/5");
    EXPECT_TRUE(rights(at(1h, dan), sent).source);
    EXPECT_FALSE(rights(at(1h, cat), sent).existence);
}

TEST_F(Teams, RunAPastContestTogether) {
    add_problem("other");
    create("c", {.freeze = "0", .problems = "sum,maze,other"});
    judged(at(50min, ann), {.problem = "other"});
    judged(at(60min, bob), {.problem = "sum"});
    service::create_homework(app, wang, "h", service::taught_class(app, wang, "3A"),
                             {.problems = "maze", .due = "+9d"});
    EXPECT_THAT(why([&] { service::start_virtual_run(app, at(24h, dan), "c", "red"); }), HasSubstr("no team"));
    service::start_virtual_run(app, at(24h, ann), "c", "red");
    const auto sent = judged(at(24h + 7min, cat), {.problem = "sum"});
    const auto homework = judged(at(24h + 8min, cat), {.problem = "maze", .contest = "h"});
    EXPECT_TRUE(rights(at(25h, ann), sent).source);
    EXPECT_FALSE(rights(at(25h, ann), homework).existence);

    service::stop_virtual_run(app, at(26h, cat), "c");
    EXPECT_FALSE(service::has_unfinished_virtual_run(app, at(26h, ann)));
    const auto shown = service::virtual_scoreboard(app, at(27h, ann), "c");
    ASSERT_EQ(shown->board.rows.size(), 2);
    EXPECT_EQ(std::pair(shown->board.rows[0].entrant.id, shown->board.rows[0].total.penalty),
              std::pair(TeamId{"red"}, 7min));
}

TEST_F(Teams, AVirtualRunKeepsEachMatesEarlierOnes) {
    create("c", {});
    service::start_virtual_run(app, at(10h, cat), "c");
    judged(at(10h + 5min, cat), {.problem = "sum"});
    service::start_virtual_run(app, at(24h, ann), "c", "red");
    judged(at(24h + 9min, ann), {.problem = "maze"});
    service::stop_virtual_run(app, at(25h, ann), "c");
    service::start_virtual_run(app, at(30h, ann), "c");
    const auto alone = judged(at(30h + 1min, ann), {.problem = "sum"});
    EXPECT_FALSE(rights(at(31h, cat), alone).existence);
    const auto run_of_cat = [&](std::size_t earlier) {
        const auto shown = service::virtual_scoreboard(app, at(40h, cat), "c", earlier);
        const auto& row = *shown->board.row_of("cat");
        return fmt::format("{} of {}: {}", row.entrant.id, row.entrant.people().size(), row.total.penalty.count());
    };
    EXPECT_EQ(run_of_cat(0), "red of 2: 9");
    EXPECT_EQ(run_of_cat(1), "cat of 1: 5");
    EXPECT_THROW(run_of_cat(2), Refused);
}

TEST_F(Teams, KeepTheirBestOutputsInAVirtualRun) {
    create("c", {});
    service::start_virtual_run(app, at(24h, ann), "c", "red");
    send_outputs(at(25h, ann), 1, 0);
    EXPECT_FALSE(has_solved(at(25h, cat), "sum"));
    send_outputs(at(26h, cat), 0, 1);
    EXPECT_TRUE(service::kept_outputs(app, at(26h, ann), "sum", "c").solves_task());
    EXPECT_TRUE(has_solved(at(26h, cat), "sum"));
}

TEST_F(Teams, BringTheirOutputsToAContestThatLimitsLanguages) {
    create("c", {.languages = "python3", .users = "bob"});
    send_outputs(at(5min, ann), 1, 1);
    service::add_entrants(app, at(10min, coach), service::editable_contest(app, coach, "c"), "red");
    EXPECT_TRUE(service::kept_outputs(app, at(11min, cat), "sum", "c").solves_task());
}

TEST_F(Teams, AreFormedByStudentsOnlyWhereAllowedAndOnlyByAgreeing) {
    EXPECT_THAT(why([&] { service::form_team(app, dan, "3A", "Owls"); }), HasSubstr("does not let you"));
    service::allow_teams(app, wang, service::taught_class(app, wang, "3A"), "2");
    EXPECT_THAT(why([&] { service::form_team(app, dan, "3A", " red pandas"); }), HasSubstr("already has a team"));
    const TeamId id = service::form_team(app, dan, "3A", "Night Owls").id;
    EXPECT_EQ(id, "night-owls");
    EXPECT_THAT(why([&] { service::invite_to_team(app, dan, id, "bob"); }), HasSubstr("not in the class"));
    EXPECT_THAT(why([&] { service::accept_invitation(app, ann, id); }), HasSubstr("no team"));
    service::invite_to_team(app, dan, id, "ann");
    EXPECT_THAT(why([&] { service::invite_to_team(app, dan, id, "cat"); }), HasSubstr("at most 2"));

    create("c", {.teams = id, .classes = "3A"});
    create("next", {.start = "+48h", .teams = id});
    const auto sent = judged(at(5min, ann), {.problem = "sum"});
    service::accept_invitation(app, at(10min, ann), id);
    EXPECT_EQ(rows() + rows("next"), "night-owls(dan) ann cat night-owls(ann, dan) ");
    EXPECT_FALSE(rights(at(1h, dan), sent).existence);

    service::leave_team(app, at(1h, dan), id);
    service::leave_team(app, at(1h, ann), id);
    EXPECT_EQ(rows() + rows("next"), "night-owls(dan) ann cat ");
    EXPECT_THAT(why([&] { service::leave_team(app, ann, "red"); }), HasSubstr("no team"));
}

TEST_F(Teams, LetNoOutsiderIntoAContestOfOtherClasses) {
    const Viewer host = enrolled(dan, "3B");
    service::allow_teams(app, coach, service::taught_class(app, coach, "3B"), "3");
    service::form_team(app, host, "3B", "owls");
    create("c", {.teams = "owls", .classes = "3A"});
    service::invite_to_team(app, host, "owls", "bob");
    service::accept_invitation(app, bob, "owls");
    EXPECT_EQ(rows(), "ann cat owls(dan) ");
    service::leave_team(app, host, "owls");
    EXPECT_EQ(rows(), "ann cat dan ");
}

TEST_F(Teams, AreManagedByATeacherOnlyIfAllAreHerStudents) {
    service::create_team(app, coach, "mixed", {.members = "ann,bob"});
    EXPECT_THAT(service::managed_teams(app, wang), testing::ElementsAre(testing::Field(&service::Team::id, "red")));
    EXPECT_THAT(why([&] { change_red(wang, {.members = "bob"}); }), HasSubstr("not one of your students"));
    EXPECT_THAT(why([&] { change_red(ann, {.members = "ann"}); }), HasSubstr("no team"));
}

TEST_F(Teams, AreNotSuspectedOfCopyingTheirSharedWork) {
    create("c", {.teams = "red", .classes = "3A"});
    for (const Viewer& author : {ann, cat, dan}) {
        judged(at(5min, author), {.problem = "sum"});
    }
    for (const auto& scope : {service::SimilarityScope{.contest = "c"}, service::SimilarityScope{.problem = "sum"}}) {
        const auto pairs = service::compare_submissions(app, coach, scope, {.top = 2}).pairs;
        EXPECT_THAT(pairs, testing::AllOf(testing::SizeIs(2),
                                          testing::Each(testing::Field(&service::SimilarPair::b, SubmissionId{3}))));
    }
}

TEST_F(Teams, TheContestApiGivesRunsAndAccountsOnlyToThoseWhoseTheyAre) {
    using Values = std::vector<std::string>;
    service::edit_user(app, coach, "cat", {.display_name = "Cat Li"});
    create("c", {.users = "bob", .teams = "red", .publish_board = true});
    for (const Viewer& author : {ann, bob}) {
        try_submit(at(150min, author), {.problem = "sum"});
        finish_next({.verdict = Verdict::wrong_answer,
                     .tests = {{.sample = true, .verdict = Verdict::accepted, .time = 2s},
                               {.verdict = Verdict::wrong_answer, .time = 3s}}});
    }
    const Viewer visitor = at(160min);
    const Viewer mate = at(160min, cat);
    const Viewer admin = at(160min, coach);
    EXPECT_EQ(api_values(visitor, "teams", "name"), (Values{"Red Pandas", "bob"}));
    EXPECT_EQ(api_values(visitor, "persons", "name"), (Values{"ann", "cat", "bob"}));
    EXPECT_EQ(api_values(mate, "persons", "name"), (Values{"ann", "Cat Li", "bob"}));
    EXPECT_EQ(api_values(visitor, "accounts", "id"), Values{});
    EXPECT_EQ(api_values(mate, "accounts", "team_id"), Values{"red"});
    EXPECT_EQ(api_values(admin, "accounts", "type"), (Values{"admin", "team", "team", "team"}));
    EXPECT_EQ(api_values(visitor, "runs", "id"), Values{});
    EXPECT_EQ(api_values(mate, "runs", "judgement_type_id"), (Values{"AC", "WA"}));
    EXPECT_EQ(api_values(mate, "runs", "run_time"), (Values{"2", "null"}));
    EXPECT_EQ(api_values(admin, "runs", "run_time"), (Values{"2", "3", "2", "3"}));

    service::edit_contest(app, admin, service::editable_contest(app, coach, "c"), {.feedback = "samples"});
    EXPECT_EQ(api_values(mate, "runs", "id"), Values{});
}

}  // namespace
}  // namespace gavel::contest
