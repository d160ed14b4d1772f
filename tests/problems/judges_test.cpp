// The formats of other judges, and the rules of the ICPC and FPS ones that change a score.
#include <boost/describe/enum_to_string.hpp>
#include <fmt/ranges.h>

#include "support/strings.hpp"
#include "tests/problems/fixture.hpp"

namespace gavel::tests {

using problems::Convention;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using namespace std::chrono_literals;

namespace {

// Each as "points rule tests <needs", with needs by their places.
std::vector<std::string> scoring_of(const problems::Package& package) {
    const auto& groups = package.definition.groups;
    std::vector<std::string> lines;
    for (const auto& group : groups) {
        lines.push_back(fmt::format(
            "{} {} {}", group.max_score, boost::describe::enum_to_string(group.aggregation, ""),
            std::ranges::count(package.tests, group.name, [](const auto& test) { return test.info.group; })));
        for (const auto& need : group.needs) {
            lines.back() +=
                fmt::format(" <{}", std::ranges::find(groups, need, &problems::Group::name) - groups.begin() + 1);
        }
    }
    return lines;
}

Files with_text(Files files, const std::string& path, std::string_view from, std::string_view to) {
    files[path] = replaced(files[path], from, to);
    return files;
}

Files empty_tests(const std::vector<std::string>& stems) {
    Files files;
    for (const auto& stem : stems) {
        files[stem + ".in"] = files[stem + ".out"] = "";
    }
    return files;
}

}  // namespace

TEST_F(Packages, ReadsHydro) {
    const auto package = read(example("hydro"));
    const auto& problem = package.definition;
    EXPECT_EQ(package.id, "p7");
    EXPECT_EQ(problem.title, "Sum of Two");
    EXPECT_THAT(problem.tags, ElementsAre("math", "入门"));
    EXPECT_EQ(problem.difficulty, 3);
    EXPECT_EQ(problem.time_limit, 2s);
    EXPECT_EQ(problem.memory_limit, mib(64));
    EXPECT_EQ(problem.checker->convention, Convention::lemon);
    EXPECT_THAT(scoring_of(package), ElementsAre("30 min 2", "10 sum 1 <1", "60 sum 1 <1"));
    EXPECT_EQ(problem.statements.at(0).language, "zh-CN");
    EXPECT_EQ(trimmed(file_of(package, problem.statements.at(0).file)), "求和。![](a.png)");
    EXPECT_EQ(file_of(package, problem.examples.at(0).output), "3\n");
    EXPECT_THAT(problem.statement_files, ElementsAre(Key("a.png")));
    EXPECT_THAT(problem.attachments, ElementsAre(Key("tool.txt")));
    EXPECT_EQ(problem.solutions.at(0).program.name, "1.cc");
    EXPECT_THAT(package.left_out, testing::IsEmpty());
    EXPECT_EQ(package.tests.front().info.time_limit, 1500ms);
    EXPECT_EQ(package.tests.back().info.time_limit, std::nullopt);
}

TEST_F(Packages, FindsHydroTestsAsHydroDoes) {
    const Files config{{"config.yaml", "time: 1s\nfilename: sum"}};
    const auto package = read(config + empty_tests({"1", "2", "3"}));
    EXPECT_THAT(scoring_of(package), ElementsAre("66 sum 2", "34 sum 1"));
    EXPECT_EQ(package.definition.input_file, "sum.in");
    EXPECT_THAT(scoring_of(read(config + empty_tests({"a1_1", "a1_2", "a2_1"}))), ElementsAre("50 all 2", "50 all 1"));
}

TEST_F(Packages, ReadsHydroNamesAndBareSettings) {
    for (const char* config : {"", "# none\r\n", "{}", "type: DEFAULT"}) {
        const auto package = read(Files{{"config.yaml", config}} + empty_tests({"a1.1", "a1.2", "hack"}));
        EXPECT_EQ(package.format, "Hydro") << config;
        EXPECT_THAT(scoring_of(package), ElementsAre("100 sum 2")) << config;
        EXPECT_EQ(
            read(Files{{"problem.yaml", "title: A"}, {"testdata/config.yaml", config}} + empty_tests({"testdata/1"}))
                .tests.size(),
            1U);
    }
    const Files rivals{{"config.yaml", "time: 1s"}, {"1.in", ""}, {"1.ans", "old"}, {"1.out", "new"}};
    EXPECT_EQ(contents(*read(rivals).tests.at(0).answer), "new");
}

TEST_F(Packages, TakesKeysThatYamlMergesIn) {
    const auto package = read(empty_tests({"1"}) + Files{{"init.yml",
                                                          "test_cases:\n- &a {in: 1.in, out: 1.out, points: 7}\n"
                                                          "- {<<: *a}\n- &b {<<: [*b, *a], points: 1}"}});
    EXPECT_THAT(scoring_of(package), ElementsAre("14 sum 2", "1 sum 1"));
}

TEST_F(Packages, GivesUojsHundredForPassingEveryTest) {
    const auto scoring = [&](const std::string& lines) {
        return scoring_of(
            read(empty_tests({"a1", "a2", "a3"}) +
                 Files{{"problem.conf",
                        "use_builtin_checker ncmp\nn_tests 3\ninput_pre a input_suf in\noutput_pre a output_suf out\n" +
                            lines}}));
    };
    EXPECT_THAT(scoring(""), ElementsAre("99 sum 3", "1 all 0 <1"));
    EXPECT_THAT(scoring("n_subtasks 1\nsubtask_score_1 30"), ElementsAre("100 all 3"));
    EXPECT_THAT(scoring("n_subtasks 2\nsubtask_end_1 1\nsubtask_end_2 2\nsubtask_score_1 30"),
                ElementsAre("30 all 1", "50 all 2", "20 all 0 <1 <2"));
    EXPECT_THAT(scoring("n_subtasks 2\nsubtask_end_1 1\nsubtask_score 100"), ElementsAre("50 all 1", "50 all 2"));
}

TEST_F(Packages, FindsDmojCasesAsDmojDoes) {
    const auto scoring = [&](const Files& files, const std::string& more = "") {
        return scoring_of(
            read(Files{{"init.yml", "archive: a.zip\ntest_cases: {case_points: [10, 20, 30]" + more + "}"},
                       {"a.zip", contents(zip(files))}}));
    };
    EXPECT_THAT(scoring(empty_tests({"y9p1.1", "y9p1.2"})), ElementsAre("10 sum 1", "20 sum 1"));
    EXPECT_THAT(scoring(empty_tests({"a.1-1", "a.1-2", "a.2", "a.10.1"})),
                ElementsAre("10 all 2", "20 sum 1", "30 all 1"));
    EXPECT_THAT(
        scoring({{"q1a", ""}, {"q1b", ""}, {"r1a", ""}, {"r1b", ""}},
                R"re(, input_format: 'q(?P<batch>\d)(?P<case>.)', output_format: 'r(?P<batch>\d)(?P<case>.)')re"),
        ElementsAre("10 all 2"));
}

TEST_F(Packages, TidiesTestsAsTheirJudgeDoes) {
    const auto stored = [&](const Files& settings) {
        const auto test = read(settings + Files{{"a1.in", "1 \r\n 2 "}, {"a1.out", "3\r\n4"}}).tests.at(0);
        return contents(test.input) + "|" + contents(*test.answer);
    };
    EXPECT_EQ(stored({{"init.yml", "test_cases: [{in: a1.in, out: a1.out}]"}}), "1 \n 2 \n|3\n4\n");
    EXPECT_EQ(stored({{"init.yml", "test_cases: [{in: a1.in, out: a1.out, binary_data: true}]"}}), "1 \r\n 2 |3\r\n4");
    EXPECT_EQ(stored({{"problem.conf",
                       "use_builtin_checker bcmp n_tests 1 input_pre a input_suf in output_pre a output_suf out"}}),
              "1\n 2\n|3\n4\n");
}

TEST_F(Packages, ExportsOtherJudgesRules) {
    const Files uoj{
        {"problem.conf",
         "n_tests 2 n_subtasks 2 subtask_end_1 1 subtask_score 40 subtask_type_2 min subtask_dependence_2 1 "
         "input_pre a input_suf in output_pre a output_suf out memory_limit_1 32"},
        {"chk.cpp", ""},
        {"require/lib.cpp", ""}};
    const Files dmoj{{"init.yml", "unbuffered: true\ninteractive: {files: talk.c}"}, {"talk.c", ""}};
    const Files cms = with_text(example("cms"), "task.yaml", "outfile: \"\"",
                                "n_input: 3\nscore_type: GroupMul\nscore_type_parameters: [[100, 3]]") +
                      Files{{"check/a.h", ""}};
    for (const Files& files : {uoj + empty_tests({"a1", "a2"}), dmoj + empty_tests({"a1"}), cms}) {
        const auto package = read(files);
        const auto destination = new_path("out");
        EXPECT_THAT(problems::write_package(package, destination), testing::Not(testing::IsEmpty()));
        EXPECT_EQ(Summary{read(destination)}.text, Summary{package}.text) << package.format;
    }
}

TEST_F(Packages, ReadsLuogu) {
    const auto package = read(example("luogu"));
    EXPECT_EQ(package.definition.time_limit, 500ms);
    EXPECT_EQ(package.definition.memory_limit, mib(64));
    EXPECT_THAT(scoring_of(package), ElementsAre("40 all 1", "60 all 2"));
    EXPECT_THAT(in_english(package.left_out), Contains(HasSubstr("only when all its tests pass")));
    EXPECT_THAT(scoring_of(read(with_text(example("luogu"), "config.yml", "score: 60", "score: 30"))),
                ElementsAre("40 sum 1", "60 sum 2"));
    EXPECT_THAT(in_english(read(with_text(example("luogu"), "config.yml", "score: 40", "score: 20")).left_out),
                Contains(HasSubstr("140 in all")));
}

TEST_F(Packages, ReadsUoj) {
    const auto package = read(with_text(example("uoj"), "problem.conf", "memory_limit", "memeory_limit"));
    EXPECT_EQ(package.definition.time_limit, 3s);
    EXPECT_THAT(scoring_of(package), ElementsAre("20 all 1", "80 all 2 <1", "0 all 1"));
    EXPECT_TRUE(package.tests.at(0).info.sample);
    EXPECT_THAT(package.tests.back().info.checker_args, ElementsAre("float_tolerance", "1e-6"));
    EXPECT_EQ(package.definition.solver->name, "std.cpp");
    EXPECT_THAT(in_english(package.left_out), Contains(HasSubstr("memeory_limit has no effect")));
    EXPECT_THAT(
        scoring_of(read(with_text(example("uoj"), "problem.conf", "n_subtasks 2", "point_score 20\npoint_score_3 60"))),
        ElementsAre("40 sum 2", "60 sum 1", "0 all 1"));
    EXPECT_EQ(read(with_text(example("uoj"), "problem.conf", "n_subtasks", "token sesame\nn_subtasks"))
                  .definition.grader_token,
              "sesame");
}

TEST_F(Packages, ReadsCms) {
    const auto package = read(example("cms"));
    EXPECT_EQ(package.id, "somma");
    EXPECT_EQ(package.definition.time_limit, 500ms);
    EXPECT_EQ(package.definition.checker->convention, Convention::cms);
    EXPECT_EQ(package.definition.statements.at(0).language, "en");
    EXPECT_THAT(scoring_of(package), ElementsAre("25 min 1", "75 min 2"));
    EXPECT_THAT(package.left_out, testing::IsEmpty());

    const auto with = [](std::string_view line) {
        return with_text(example("cms"), "task.yaml", "outfile: \"\"", line);
    };
    EXPECT_EQ(read(with("")).definition.output_file, "output.txt");
    EXPECT_THAT(scoring_of(read(with("n_input: 3\nscore_type: Sum\nscore_type_parameters: 5"))),
                ElementsAre("15 sum 3"));
    EXPECT_THAT(read(example("cms") + Files{{"sol/grader.cpp", ""}}).definition.included.at("cpp"),
                ElementsAre(Key("grader.cpp")));
}

TEST_F(Packages, ReadsDmoj) {
    const auto package = read(example("dmoj"));
    EXPECT_THAT(scoring_of(package), ElementsAre("0 sum 1", "20 all 2 <1", "5 all 1 <1 <2"));
    EXPECT_THAT(package.tests.at(1).info.checker_args,
                ElementsAre("case_sensitive", "words_by_line", "any_empty_lines", "float_tolerance", "1e-3"));
    EXPECT_THAT(package.tests.at(2).info.checker_args, Contains("space_change_sensitive"));

    const Files packed{{"init.yml", "archive: a.zip\ntest_cases: {case_points: [30, 70]}"},
                       {"a.zip", contents(zip(empty_tests({"a.1.1", "a.1.2", "a.2.1"})))}};
    EXPECT_THAT(scoring_of(read(packed)), ElementsAre("30 all 2", "70 all 1"));
}

TEST_F(Packages, OutputOnlyTasksKeepTheNamesOfTheirOutputs) {
    for (const auto& [files, name] : std::vector<std::pair<Files, std::string>>{
             {with_text(example("hydro"), "testdata/config.yaml", "time: 1.5s",
                        "type: submit_answer\nsubType: multi\nfilename: 'a#.txt'"),
              "a1.txt"},
             {with_text(example("uoj"), "problem.conf", "n_tests 3", "n_tests 3\nsubmit_answer on"), "sum1.ans"}}) {
        const auto package = read(files);
        EXPECT_TRUE(package.definition.output_only);
        EXPECT_EQ(std::ranges::find_if(package.tests, [](auto& test) { return !test.info.sample; })->info.output_name,
                  name);
    }
}

TEST_F(Packages, RefusesWhatAnotherJudgeWouldScoreOtherwise) {
    for (const auto& [files, words] : std::vector<std::pair<Files, std::string>>{
             {with_text(example("hydro"), "testdata/config.yaml", "type: sum", "type: max"), "type max"},
             {with_text(example("hydro"), "testdata/config.yaml", "time: 1.5s", "type: objective"), "objective"},
             {with_text(example("hydro"), "testdata/config.yaml", "if: [1]", "if: [3]"), "not an earlier group"},
             {with_text(example("hydro"), "testdata/config.yaml", "1.5s", "soon"), "`soon`"},
             {with_text(example("luogu"), "config.yml", "sum3", "sum4"), "sum4.in names a test"},
             {with_text(example("uoj"), "problem.conf", "rcmp6", "uncmp"), "uncmp"},
             {with_text(example("hydro"), "testdata/config.yaml", "time: 1.5s", "type: submit_answer"),
              "one answer for"},
             {example("cms") + Files{{"check/manager", "\177ELF"}}, "put its source beside it"},
             {with_text(example("cms"), "gen/GEN", "# a remark", "4"), "input/input3.txt is missing"},
             {with_text(example("dmoj"), "init.yml", "floats", "sorted"), "sorted"},
             {with_text(example("dmoj"), "init.yml", "points: 5", "custom_judge: a.py"), "custom_judge"}}) {
        EXPECT_THAT(refusal(files), HasSubstr(words));
    }
}

TEST_F(Packages, WeighsFpsTestsByTheirNames) {
    std::string tests;
    for (const char* name : {"small", "big[20]", "huge[70]"}) {
        tests += fmt::format("<test_input name='{}'>1</test_input><test_output>1</test_output>", name);
    }
    const Files files{
        {"a.xml", "<fps><item><time_limit>1</time_limit><memory_limit>9</memory_limit>" + tests + "</item></fps>"}};
    EXPECT_THAT(scoring_of(read(files)), ElementsAre("10 sum 1", "20 sum 1", "70 sum 1"));
}

TEST_F(Packages, ReadsWhichSolutionsSetTheTimeLimit) {
    const auto sets_limit = [&](const std::string& rules) {
        const auto package = read(empty_tests({"data/secret/1"}) +
                                  Files{{"submissions/accepted/a.c", ""}, {"submissions/submissions.yaml", rules}});
        return package.definition.solutions.at(0).sets_time_limit;
    };
    EXPECT_TRUE(sets_limit("accepted: {use_for_time_limit: true}"));
    EXPECT_FALSE(sets_limit("accepted/a.c: {use_for_time_limit: false}"));
    EXPECT_TRUE(sets_limit("accepted/*.c: {use_for_time_limit: lower}\naccepted: {use_for_time_limit: false}"));
}

TEST_F(Packages, PassesOverWhatContestRepositoriesLeaveBehind) {
    const Files files =
        empty_tests({"data/secret/1"}) + Files{{"data/secret/2.ans", ""},
                                               {"domjudge-problem.ini", "special_compare = float"},
                                               {"problem.yaml", "validator_flags: float_tolerance 1e-5"}};
    EXPECT_THAT(in_english(read(files).left_out), Contains(HasSubstr("2.in is missing")));
    EXPECT_TRUE(read(files + Files{{"problem.yaml", "validation: custom"},
                                   {"output_validators/a/a.c", ""},
                                   {"output_validators/a.ctd.template", ""}})
                    .definition.checker);
}

TEST_F(Packages, NamesKeysOfAGroupThatDoNothing) {
    const Files files =
        empty_tests({"data/secret/1"}) + Files{{"data/secret/testdata.yaml", "accept_score: 5\nrnage: 0 5"}};
    EXPECT_THAT(in_english(read(files).left_out),
                testing::IsSupersetOf({HasSubstr("one is range"), HasSubstr("type: scoring")}));
}

}  // namespace gavel::tests
