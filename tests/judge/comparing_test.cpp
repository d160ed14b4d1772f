// The rule `auto` from an import or an edit to a verdict, with the sandbox.
#include <gmock/gmock.h>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/comparison_upgrade.hpp"
#include "judge/service/problems/packages/exporting.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/problems/test_editing.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/migrations.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

using problems::Numbers;
using service::Compare;

struct AutoComparison : testing::Test, TestApp {
    using Texts = std::map<std::string, std::string>;

    service::ImportReport import_path(const std::filesystem::path& path, const ProblemId& id = "p") {
        return service::import_problems(app, admin, path, {.id = id}, [](const Message&) {});
    }
    service::ImportReport import(const Texts& files, const ProblemId& id = "p") {
        const TemporaryDirectory source;
        for (const auto& [name, text] : files) {
            std::filesystem::create_directories((source.path() / name).parent_path());
            write_file(source.path() / name, text);
        }
        return import_path(source.path(), id);
    }
    service::EditableProblem problem(const ProblemId& id = "p") { return service::editable_problem(app, admin, id); }
    std::vector<std::string> flags(const ProblemId& id = "p") {
        return store::load_task(app.db(), id).definition.checker_args;
    }
    std::optional<Numbers> numbers(const ProblemId& id = "p") { return problems::numbers_in(flags(id)); }
    Verdict verdict_of(const std::string& python) {
        return app.slots.borrow()->judge(store::load_task(app.db(), "p"), Source{"python3", python}).verdict;
    }

    const Admin admin = the_judge(now);
};

TEST_F(AutoComparison, WithoutASolutionOnlyAPaddingZeroMakesAFormat) {
    for (const auto& [first, second, expected] :
         std::vector<std::tuple<std::string, std::string, Numbers>>{{"YES", "3 on 1.10.2026", Numbers::whole},
                                                                    {"3 for $4.50", "$0.25", Numbers::fixed_places},
                                                                    {"80.0", "2.5", Numbers::by_value},
                                                                    {"2.25", "0.75", Numbers::by_value},
                                                                    {"4.50", "2.333", Numbers::by_value},
                                                                    {"1.500000", "3.000000", Numbers::by_value}}) {
        import({{"1.in", "1"}, {"1.out", first}, {"2.in", "2"}, {"2.out", second}});
        EXPECT_EQ(numbers(), expected) << first;
    }
}

TEST_F(AutoComparison, TheSolutionDecidesWhereTestsAreNeat) {
    for (const auto& [printed, expected] :
         std::vector<std::pair<std::string, Numbers>>{{"n / 4", Numbers::by_value},
                                                      {"round(n / 4, 2)", Numbers::by_value},
                                                      {"f'{n / 4:.2f}'", Numbers::fixed_places},
                                                      {"n / 2", Numbers::by_value},
                                                      {"'%.1f' % (n / 2)", Numbers::fixed_places}}) {
        const std::string solution = "n = int(input())\nprint(" + printed + ")";
        import({{"1.in", "1\n"}, {"2.in", "9\n"}, {"3.in", "43\n"}, {"solution.py", solution}});
        EXPECT_EQ(numbers(), expected) << printed;
    }
}

TEST_F(AutoComparison, EditsDecideAgainInTheirOwnRevision) {
    import({{"1.in", "1\n"}, {"2.in", "43\n"}, {"solution.py", "print(f'{int(input()) / 4:.2f}')"}});
    service::edit_problem(app, admin, problem(), {.compare = Compare::tokens});
    service::edit_problem(app, admin, problem(), {.compare = Compare::automatic});
    EXPECT_EQ(numbers(), Numbers::fixed_places);
    EXPECT_EQ(store::find_problem(app.db(), "p")->revision, RevisionNumber{3});
    EXPECT_EQ(verdict_of("print(f'{int(input()) / 4:.3f}')"), Verdict::wrong_answer);

    import({{"1.in", "1"}, {"1.out", "4.50"}, {"2.in", "2"}, {"2.out", "4.5"}}, "q");
    EXPECT_EQ(numbers("q"), Numbers::by_value);
    service::remove_test(app, admin, problem("q"), "secret/2");
    EXPECT_EQ(numbers("q"), Numbers::fixed_places);
    EXPECT_THAT(import({{"1.in", "1"}, {"1.out", "4"}}, "q").imported.at(0).kept, testing::IsEmpty());
    EXPECT_EQ(numbers("q"), Numbers::whole);
}

TEST_F(AutoComparison, PackagesAndCheckersKeepTheirRuleAndAnExportKeepsOurs) {
    import({{"data/secret/1.in", "1"}, {"data/secret/1.ans", "2.5"}}, "icpc");
    import({{"1.in", "1"}, {"1.out", "2.5"}, {"checker.py", ""}}, "checked");
    EXPECT_THAT(flags("icpc"), testing::IsEmpty());
    EXPECT_THAT(flags("checked"), testing::IsEmpty());

    import({{"1.in", "1"}, {"1.out", "2.5"}});
    for (const double tolerance : {0.0, 0.01}) {
        service::edit_problem(app, admin, problem(), {.tolerance = tolerance});
        const auto package = folder.path() / fmt::format("export-{}", tolerance);
        service::export_problem(app, store::find_problem(app.db(), "p").value(), package);
        EXPECT_THAT(read_file(package / "data/secret/test_group.yaml"),
                    testing::AllOf(testing::HasSubstr("float_tolerance"), testing::Not(testing::HasSubstr("auto"))));
        import_path(package, "again");
        EXPECT_EQ(flags("again"), flags());
    }
}

TEST_F(AutoComparison, ASolutionThatPrintsGbkIsRefused) {
    const auto refusal =
        refusal_of([&] { import({{"1.in", "1"}, {"solution.py", R"(open(1, "wb").write(b"\xc6\xe6\xca\xfd"))"}}); });
    EXPECT_THAT(refusal.value().english(), testing::HasSubstr("--encoding"));
}

TEST_F(AutoComparison, StoredProblemsWithoutAChosenRuleMoveOnceAndCanGoBack) {
    const auto store_old = [&](const ProblemId& id, const std::vector<Message>& changes, bool imported = true,
                               const std::string& statement = "statement.md") {
        const Task task{.definition = {.title = id, .time_limit = std::chrono::seconds{2}},
                        .files = {{statement, add_content("")}},
                        .tests = {{{.name = "secret/1"}, add_content("1"), add_content("4.50")}}};
        store::add_revision(app.db(), id, {.task = task},
                            {.made_at = now, .changes = changes, .package = imported ? &task : nullptr});
    };
    const auto imported_as = [](const char* format) { return std::vector{say("Imported: {0}", say(format))}; };
    store_old("plain", imported_as("plain folder"));
    store_old("written", {say("Created")}, false);
    store_old("early-plain", {});
    store_old("early-icpc", {}, true, "statement/problem.en.md");
    store_old("icpc", imported_as("ICPC 2025-09"));
    store_old("chosen", imported_as("plain folder"));
    service::edit_problem(app, admin, problem("chosen"), {.compare = Compare::tokens});
    store_old("tolerant", imported_as("plain folder"));
    service::edit_problem(app, admin, problem("tolerant"), {.tolerance = 0.5});

    app.db().run_script("DROP TABLE comparison_upgrades");
    for (const auto& [name, script] : store::migration_files()) {
        if (name.ends_with("auto-comparison.sql")) {
            app.db().run_script(std::string{script});
        }
    }
    const auto upgrade = [&] { service::upgrade_comparisons(app, [](const Message&) {}); };
    upgrade();
    for (const char* id : {"plain", "written", "early-plain"}) {
        EXPECT_EQ(numbers(id), Numbers::fixed_places) << id;
    }
    for (const char* id : {"early-icpc", "icpc", "chosen", "tolerant"}) {
        EXPECT_EQ(numbers(id), std::nullopt) << id;
    }

    service::revert_problem(app, admin, problem("plain"), std::nullopt);
    upgrade();
    for (const char* id : {"plain", "chosen"}) {
        import({{"1.in", "1"}, {"1.out", "5.50"}}, id);
        EXPECT_THAT(flags(id), testing::IsEmpty()) << id;
    }
}

}  // namespace
}  // namespace gavel::tests
