#include <chrono>
#include <utility>

#include "tests/problems/fixture.hpp"
#include "tests/support/paths.hpp"

namespace gavel::tests {

using problems::Aggregation;
using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

TEST_F(Packages, Reads202509) {
    const auto package = read(example("icpc-2025"));
    const auto& problem = package.definition;
    EXPECT_EQ(package.id, "sum");
    EXPECT_EQ(package.format, "ICPC 2025-09");
    EXPECT_EQ(problem.title, "Sum");
    EXPECT_EQ(problem.source, "First Author · Practice");
    EXPECT_EQ(problem.time_limit, std::chrono::milliseconds{1500});
    EXPECT_EQ(problem.time_multiplier, 3);
    EXPECT_EQ(problem.memory_limit, mib(64));
    EXPECT_EQ(problem.output_limit, mib(4));
    EXPECT_THAT(problem.languages, ElementsAre("cpp", "python3"));
    EXPECT_THAT(problem.attachments, ElementsAre(Key("tool.py")));
    EXPECT_THAT(problem.statement_files, ElementsAre(Key("figure.png")));
    EXPECT_THAT(problem.checker->program.files, ElementsAre(Key("check.cpp"), Key("check.h")));
    EXPECT_THAT(test_names(package), ElementsAre("sample/1", "secret/a/1", "secret/b/1"));
    EXPECT_THAT(problem.groups,
                ElementsAre(FieldsAre("secret/a", 30, Aggregation::all, IsEmpty(), false),
                            FieldsAre("secret/b", 70, Aggregation::sum, ElementsAre("secret/a"), false)));
    EXPECT_THAT(package.tests[1].info.checker_args, ElementsAre("loose"));
    EXPECT_THAT(package.tests[2].info.checker_args, ElementsAre("strict"));
    EXPECT_EQ(file_of(package, problem.examples.at(0).output), "three\n");
    EXPECT_EQ(problem.solutions.at(1).program.entry_point, "main.py");
    EXPECT_THAT(problem.solutions.at(1).verdicts, ElementsAre("TLE", "RTE"));
    EXPECT_EQ(problem.package_grammars.size(), 1U);
}

TEST_F(Packages, FillsInConstants) {
    const auto package = read(example("icpc-2025"));
    const auto& problem = package.definition;
    EXPECT_EQ(file_of(package, problem.statements.at(0).file), "Add numbers up to 100.\n\n");
    EXPECT_THAT(file_of(package, problem.statements.at(1).file), HasSubstr("$10^2$"));
    EXPECT_EQ(file_of(package, problem.included.at("python3").at("helper.py")), "most = 100\n");
    EXPECT_THAT(package.tests[1].info.validator_args, ElementsAre("--most", "100"));
}

TEST_F(Packages, LaysSharedFilesBesideTools) {
    const auto problem = read(example("icpc-2025")).definition;
    EXPECT_THAT(problem.generator->files, ElementsAre(Key("main.cpp"), Key("shared.hpp")));
    EXPECT_THAT(problem.validators.at(0).program.files, Contains(Key("shared.hpp")));
    EXPECT_THAT(problem.secret_tests, ElementsAre(FieldsAre("secret/90-random", "mixed")));
}

TEST_F(Packages, ReadsLegacy) {
    const auto package = read(example("icpc-legacy"));
    const auto& problem = package.definition;
    EXPECT_EQ(problem.title, "Salt & Pepper");
    EXPECT_FALSE(problem.time_limit);
    EXPECT_EQ(problem.time_multiplier, 5);
    EXPECT_THAT(problem.statement_files, IsEmpty()) << "the solution's slides stay private";
    EXPECT_THAT(test_names(package),
                ElementsAre("sample/1", "secret/g1/deep/10", "secret/g1/deep/9", "secret/g2/1", "secret/g2/2"));
    EXPECT_THAT(package.tests[1].info.checker_args, ElementsAre("float_tolerance", "1e-6", "case_sensitive"));
    EXPECT_THAT(problem.groups, ElementsAre(FieldsAre("secret/g1", 40, Aggregation::all, IsEmpty(), false),
                                            FieldsAre("secret/g2", 60, Aggregation::sum, IsEmpty(), false)));
    EXPECT_EQ(problem.solutions.at(0).program.language, "python2");
}

TEST_F(Packages, TakesALegacyCheckersScoresUpToTheRange) {
    Files files = example("icpc-legacy") + Files{{"problem.yaml", "type: scoring\nvalidation: custom score"},
                                                 {"output_validators/score.py", ""},
                                                 {"data/secret/g1/testdata.yaml", "grader_flags: min\nrange: 0 25"}};
    EXPECT_THAT(refusal(files), HasSubstr("data/secret has no upper end"));
    files["data/secret/testdata.yaml"] += "range: 0 75";
    files.erase("data/secret/g2/2.in");
    files.erase("data/secret/g2/2.ans");
    files["data/secret/g2/testdata.yaml"] = "on_reject: break\nrange: 0 50";
    EXPECT_THAT(read(files).definition.groups,
                ElementsAre(FieldsAre("secret/g1", 25, Aggregation::min, IsEmpty(), false),
                            FieldsAre("secret/g2", 50, Aggregation::min, IsEmpty(), false)));
}

TEST_F(Packages, ReadsDomjudgeAdditions) {
    Files files = example("domjudge");
    const auto problem = read(files).definition;
    EXPECT_EQ(problem.title, "Guess; again");
    EXPECT_EQ(problem.time_limit, std::chrono::milliseconds{2500});
    EXPECT_EQ(problem.statements.at(0).format, problems::StatementFormat::pdf);
    EXPECT_TRUE(problem.checker->interactive);
    EXPECT_EQ(problem.examples.at(0).name, "sample/1");
    EXPECT_THAT(problem.solutions.at(0).verdicts, ElementsAre("AC", "TLE"));

    files.erase("domjudge-problem.ini");
    EXPECT_EQ(read(files + Files{{".timelimit", "3\r\n"}}).definition.time_limit, std::chrono::seconds{3});
}

TEST_F(Packages, KeepsIcpcDataExact) {
    const std::string bytes{"\xef\xbb\xbf a \r\n\0\xff", 10};
    EXPECT_EQ(contents(read(zip(example("icpc-legacy") + Files{{"data/sample/1.in", bytes}})).tests[0].input), bytes);
}

TEST_F(Packages, RefusesByName) {
    const Files base{{"data/secret/1.in", "1\n"}, {"data/secret/1.ans", "1\n"}};
    const std::string modern = "problem_format_version: 2025-09\n";
    const std::vector<std::pair<Files, std::string>> cases{
        {{{"problem.yaml", "validation: custom"}}, "has no validator"},
        {{{"problem.yaml", modern + "type: interactive"}}, "has no validator"},
        {{{"problem.yaml", modern + "type: multi-pass\nlimits: {validation_passes: 1}"}}, "from 2 to 100"},
        {{{"problem.yaml", modern + "type: essay"}}, "`essay` is not supported"},
        {{{"problem.yaml", modern + "allow_file_writing: true"}}, "allow_file_writing"},
        {{{"problem.yaml", "problem_format_version: 2031-01"}}, "2031-01 is not supported"},
        {{{"problem.yaml", "grading: {objective: min}"}}, "objective: min"},
        {{{"problem.yaml", "limits: {memory: lots}"}}, "limits.memory must be a number"},
        {{{"problem.yaml", "limits: {time_limit: -1}"}}, "limits.time_limit must be between"},
        {{{"problem.yaml", "limits: {code: 1}"}}, "source size"},
        {{{"problem.yaml", "a: b\nname: [x"}}, "problem.yaml, line"},
        {{{"problem.yaml", "name: \xc7\xf3\xba\xcd"}}, "--encoding"},
        {{{"problem.yaml", "limits:\n\tmemory: 5"}}, "not tabs"},
        {{{"problem.yaml", "name: \xb2\xe2"}}, "not UTF-8"},
        {{{"problem.yaml", "validator_flags: any_order"}}, "no flag `any_order`"},
        {{{"problem.yaml", "validator_flags: float_tolerance"}}, "needs a tolerance"},
        {{{"problem.yaml", "type: scoring"}, {"data/secret/testdata.yaml", "grading: custom"}}, "custom graders"},
        {{{"problem.yaml", modern + "type: scoring"}, {"data/secret/test_group.yaml", "max_score: unbounded"}},
         "unbounded"},
        {{{"static_validator/a.py", ""}}, "static validators"},
        {{{"data/secret/1.files/a", ""}}, "besides standard input"},
        {{{"data/secret/1.yaml", "args: [x]"}}, "command-line arguments"},
        {{{"data/secret/2.in", ""}}, "secret/2 has no answer"},
        {{{"output_validators/a/a.c", ""}, {"output_validators/b/b.c", ""}}, "more than one"},
        {{{"output_validators/a/a.c", ""}}, "validation: custom"},
        {{{"domjudge-problem.ini", "special_compare=float"}}, "special_compare"},
        {{{"gavel.yaml", "solver: ../x.cpp"}}, "leaves the package"},
    };
    for (const auto& [files, cause] : cases) {
        EXPECT_THAT(refusal(base + files), HasSubstr(cause));
    }
    const Files ungenerated{
        {"problem.yaml", ""}, {"data/sample/1.in", ""}, {"data/sample/1.ans", ""}, {"generators/a.py", ""}};
    EXPECT_THAT(refusal(ungenerated), HasSubstr("run the package's generators"));
    EXPECT_THAT(refusal(Files{{"problem.yaml", "name: A"}, {"data/secret/.keep", ""}}), HasSubstr("no tests"));
}

TEST_F(Packages, ReadsTheBundledProblems) {
    const auto reading = read_all(source_directory() / "problems/bundled");
    EXPECT_THAT(in_english(reading.refusals), IsEmpty());
    EXPECT_THAT(reading.packages, testing::Not(IsEmpty()));
    for (const auto& package : reading.packages) {
        EXPECT_TRUE(package.definition.solver) << package.id;
    }
}

}  // namespace gavel::tests
