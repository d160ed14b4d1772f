#include "judge/service/problems/revisions/revisions.hpp"

#include <gmock/gmock.h>

#include <random>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/packages/installing.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/revisions/changes.hpp"
#include "judge/service/problems/test_editing.hpp"
#include "judge/store/submissions.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

struct Revisions : testing::Test, TestApp {
    service::EditableProblem problem() { return service::editable_problem(app, admin, "sum"); }
    ProblemState state() { return service::state_of(app, "sum"); }
    void edit(const service::ProblemEdit& change) { service::edit_problem(app, admin, problem(), change); }

    gavel::Test make_test(const std::string& name, const std::string& input, const std::string& answer) {
        return {{.name = name}, add_content(input), add_content(answer)};
    }
    void add(const gavel::Test& test) {
        service::revise_problem(app, admin, problem(), "test add",
                                [&](ProblemState& next) { next.task.tests.push_back(test); });
    }
    service::Imported import(const Task& task, const service::ImportOptions& options = {}) {
        return service::save_package(app, admin, {.id = "sum", .options = options, .task = task});
    }
    std::vector<std::string> test_names() {
        std::vector<std::string> names;
        for (const auto& test : state().task.tests) {
            names.push_back(test.info.name);
        }
        return names;
    }

    const Admin admin = the_judge(now);
    Task package = add_problem("sum");
};

std::vector<std::string> in_english(const std::vector<Message>& messages) {
    std::vector<std::string> texts;
    std::ranges::transform(messages, std::back_inserter(texts), &Message::english);
    return texts;
}

TEST_F(Revisions, GoingBackGoesFurtherEachTimeAndLosesNothing) {
    edit({.title = "Second"});
    edit({.title = "Third"});
    const auto back = [&](std::optional<RevisionNumber> to = std::nullopt) {
        return refusal_of([&] { service::revert_problem(app, admin, problem(), to); }) ? "refused" : problem().title;
    };
    EXPECT_EQ(back(), "Second");
    EXPECT_EQ(back(), "sum");
    EXPECT_EQ(back(), "refused");
    EXPECT_EQ(back(RevisionNumber{3}), "Third");
    EXPECT_EQ(back(RevisionNumber{99}), "refused");
    edit({.title = "Fourth"});
    EXPECT_EQ(back(), "Third");
    EXPECT_EQ(back(), "Second");
}

TEST_F(Revisions, AnEditThatChangesNothingMakesNoneAndGoingBackRevealsNothing) {
    edit({.title = "sum", .time_limit = 1s});
    EXPECT_EQ(problem().revision, RevisionNumber{1});
    edit({.title = "For the contest", .hidden = true});
    ASSERT_NO_THROW(service::revert_problem(app, admin, problem(), std::nullopt));
    EXPECT_TRUE(problem().hidden);
}

TEST_F(Revisions, TheContentsOfOldRevisionsAreNeverCollected) {
    ASSERT_NO_THROW(service::remove_test(app, admin, problem(), "secret/large"));
    store::delete_unused_contents(app.db(), now + std::chrono::days{1000});
    ASSERT_NO_THROW(service::revert_problem(app, admin, problem(), std::nullopt));
    EXPECT_EQ(service::read_content(app, state().task.tests.back().input, kib(1)), "secret/large");
}

TEST_F(Revisions, AJudgingNamesTheRevisionThatItLoaded) {
    edit({.time_limit = 2s});
    const SubmissionId submission = submit(add_user("ada"), "sum");
    const service::Job job = service::load_job(app, service::claim_judging(app).value());
    edit({.time_limit = 3s});
    service::complete_judging(app, job.judging, {.verdict = Verdict::accepted});
    EXPECT_EQ(store::judgings_of(app.db(), submission).at(0).revision, RevisionNumber{2});
}

TEST_F(Revisions, AnImportKeepsEditsAndBringsTheRest) {
    add(make_test("added/mine", "1", "1"));
    edit({.time_limit = 3s, .statement = "Mine.", .tags = "loops", .compare = service::Compare::lines});
    ASSERT_NO_THROW(service::remove_test(app, admin, problem(), "secret/edges"));
    ASSERT_NO_THROW(service::show_test_as_sample(app, admin, problem(), "secret/large", true));

    package.definition.title = "Theirs";
    package.definition.time_limit = 2s;
    package.definition.memory_limit = mib(32);
    package.tests.push_back(make_test("secret/new", "2", "2"));
    EXPECT_THAT(in_english(import(package).changes),
                ElementsAre("Title: sum → Theirs", "Memory limit: 256 MB → 32 MB", "New tests (1): secret/new"));
    // The edits are still known as such.
    EXPECT_THAT(import(package).changes, testing::IsEmpty());
    EXPECT_THAT(test_names(), ElementsAre("sample/1", "secret/large", "secret/new", "added/mine"));
    EXPECT_THAT(state().task.tests[2].info.checker_args, testing::Contains("line_by_line"));

    EXPECT_EQ(import(package, {.time_limit = 5s}).time_limit, 5s);
    import(package, {.discard_edits = true});
    EXPECT_THAT(service::changes_between({.task = package}, state()), testing::IsEmpty());
}

TEST_F(Revisions, ThePackagesCorrectionOfATestWins) {
    add(make_test("secret/same-name", "1", "wrong"));
    add(make_test("added/same-input", "2", "wrong"));
    ASSERT_NO_THROW(service::remove_test(app, admin, problem(), "secret/edges"));
    package.tests[1].answer = add_content("corrected");
    package.tests.push_back(make_test("secret/same-name", "3", "right"));
    package.tests.push_back(make_test("secret/other-name", "2", "right"));
    EXPECT_EQ(import(package).notes.size(), 2);
    EXPECT_THAT(service::changes_between({.task = package}, state()), testing::IsEmpty());
}

TEST_F(Revisions, AFormThatSendsThePackagesOwnStatementMakesNoEditOfIt) {
    package.definition.statements = {{"en", "sum", problems::StatementFormat::markdown, "statement.md"}};
    package.files["statement.md"] = add_content("Add.\n");
    import(package);
    edit({.time_limit = 2s, .statement = "Add.\r\n"});
    package.files["statement.md"] = add_content("Add them.\n");
    EXPECT_THAT(in_english(import(package).changes), ElementsAre("A different statement"));
}

TEST_F(Revisions, NoImportOrEditLosesAnEarlierState) {
    std::mt19937 chance{1};
    std::vector<std::string> seen{encode(state())};
    for (int step = 0; step < 40; ++step) {
        const std::string word = std::to_string(step);
        switch (chance() % 6) {
            case 0:
                edit({.title = word, .statement = word, .editorial = word});
                break;
            case 1:
                add(make_test("added/" + word, word, word));
                break;
            case 2:
                refusal_of([&] {
                    service::remove_test(app, admin, problem(), test_names().at(chance() % test_names().size()));
                });
                break;
            case 3:
                refusal_of([&] { service::revert_problem(app, admin, problem(), std::nullopt); });
                break;
            default:
                package.tests.back() = make_test("secret/" + word, word, "answer");
                import(package, {.discard_edits = chance() % 2 == 0});
        }
        seen.resize(number(problem().revision), encode(state()));
    }
    EXPECT_GT(seen.size(), 30);
    store::delete_unused_contents(app.db(), now + std::chrono::days{2});
    for (std::int64_t revision = 1; const std::string& earlier : seen) {
        ASSERT_NO_THROW(service::revert_problem(app, admin, problem(), RevisionNumber{revision++}));
        const ProblemState restored = state();
        EXPECT_EQ(encode(restored), earlier);
        for (const auto& test : restored.task.tests) {
            EXPECT_TRUE(store::has_content(app.db(), test.input) && store::has_content(app.db(), test.answer));
        }
        for (const auto& [key, content] : restored.task.files) {
            EXPECT_TRUE(store::has_content(app.db(), content));
        }
    }
}

}  // namespace
}  // namespace gavel::tests
