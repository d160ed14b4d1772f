#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

using Judging = PipelineTest;

TEST_F(Judging, StartsNothingUntilUsed) {
    use_empty_cache();
    pipeline();
    EXPECT_FALSE(std::filesystem::exists(environment.cache));
}

TEST_F(Judging, CoverageSaysWhenToStop) {
    add_test("1 1", "2", {.sample = true});
    for (const char* answer : {"3", "wrong", "3", "3"}) {
        add_test("1 2", answer);
    }
    const Result decided = judge(adder());
    EXPECT_EQ(decided.verdict, Verdict::wrong_answer);
    EXPECT_EQ(verdicts_of(decided), "AC AC WA");
    EXPECT_EQ(decided.score, 0);
    EXPECT_EQ(judge(adder(), Coverage::partial_score).score, 75);
    EXPECT_EQ(verdicts_of(judge(adder(), Coverage::every_test)), "AC AC WA AC AC");
    task.tests.resize(2);
    EXPECT_EQ(judge(adder()).score, 100);
}

TEST_F(Judging, KeepsOutputOfFailedSamplesOnly) {
    add_test("1 1", "2", {.sample = true});
    add_test("1 2", "wrong", {.sample = true});
    add_test("1 3", "wrong");
    std::vector<std::string> outputs;
    const Options options{Coverage::every_test, [&](const TestResult& test) { outputs.push_back(test.output); }};
    EXPECT_EQ(pipeline().judge(task, adder(), options).verdict, Verdict::wrong_answer);
    EXPECT_THAT(outputs, testing::ElementsAre("", "3\n", ""));
}

TEST_F(Judging, FetchesDataOnceAndSeesAReplacedTest) {
    use_empty_cache();
    add_test("1 2", "3");
    EXPECT_EQ(judge(adder()).verdict, Verdict::accepted);
    task.tests[0].answer = store("4");
    EXPECT_EQ(judge(adder()).verdict, Verdict::wrong_answer);
    EXPECT_EQ(fetches, 3);
}

TEST_F(Judging, WorksWithACacheSmallerThanOneProgram) {
    use_empty_cache();
    environment.cache_limit = kib(1);
    add_test("1 2", "3");
    add_test("2 2", "4");
    EXPECT_EQ(verdicts_of(judge(adder())), "AC AC");
}

TEST_F(Judging, FailedFetchIsNoVerdict) {
    task.tests = {{{.name = "lost"}, {"absent"}, {"absent"}}};
    EXPECT_THROW(judge(adder()), std::out_of_range);
}

TEST_F(Judging, ProblemMayLimitTheLanguages) {
    add_test("1 2", "3");
    task.definition.languages = {"cpp"};
    EXPECT_EQ(judge({"cpp17", adder().bytes}).verdict, Verdict::accepted);
    EXPECT_EQ(judge({"c", adder().bytes}).verdict, Verdict::compile_error);
}

TEST_F(Judging, IncludedFilesJoinTheSubmission) {
    add_test("", "42");
    task.definition.included["default"] = program(Files{{"data.txt", "42"}}).files;
    EXPECT_EQ(judge(cpp_main(R"(return system("cat data.txt");)")).verdict, Verdict::accepted);
    task.definition.included["cpp"] = program(cpp_main(R"(printf("%d", f());)", "int f();")).files;
    EXPECT_EQ(judge({"cpp", "int f() { return 42; }"}).verdict, Verdict::accepted);
}

TEST_F(Judging, OnlyWhatFollowsTheGradersTokenCounts) {
    add_test("", "42");
    task.definition.grader_token = "sesame";
    task.definition.included["cpp"] =
        program(cpp_main(R"(int n = f(); printf("ses"); fflush(stdout); printf("ame\n%d", n);)", "int f();")).files;
    const Source right{"cpp", "int f() { return 42; }"};
    EXPECT_EQ(judge(right).verdict, Verdict::accepted);
    EXPECT_EQ(run(right).output, "42");
    for (const std::string forgery : {"42", "secret\\n42"}) {
        const std::string body = "int f() { printf(\"" + forgery + "\"); exit(0); }";
        EXPECT_EQ(judge({"cpp", "#include <cstdio>\n#include <cstdlib>\n" + body}).verdict, Verdict::wrong_answer);
    }
}

TEST_F(Judging, ValidatorComplainsInItsOwnWords) {
    const std::string body = R"(if (getchar() != *argv[1]) { fputs("line 1: wrong letter\n", stderr); return 43; })";
    task.definition.validators = {{program(cpp_main(body + "return 42;"))},
                                  {program(cpp_main("return getchar() == '!';")), problems::Convention::testlib}};
    EXPECT_EQ(pipeline().validate(task, {.validator_args = {"a"}}, file("a")), std::nullopt);
    EXPECT_EQ(pipeline().validate(task, {.validator_args = {"a"}}, file("b")).value().english(),
              "line 1: wrong letter");
    EXPECT_THAT(pipeline().validate(task, {.validator_args = {"!"}}, file("!")).value().english(),
                HasSubstr("exit status 1"));
}

TEST_F(Judging, SolverAndGeneratorGiveAllOrNothing) {
    std::string printed;
    const ChunkSink sink = [&](std::string_view chunk) { printed += chunk; };
    EXPECT_EQ(pipeline().solve(task, file(""), sink).value().english(), "the problem has no reference solver");
    task.definition.solver = program(adder());
    EXPECT_EQ(pipeline().solve(task, file("1 2"), sink), std::nullopt);
    task.definition.generator = program(cpp_main(R"(printf("%s %s", argv[1], argv[2]); return *argv[2] == 'x';)"));
    EXPECT_EQ(pipeline().generate(task, UINT64_MAX, "small", sink), std::nullopt);
    EXPECT_THAT(pipeline().generate(task, 1, "x", sink).value().english(), HasSubstr("the generator failed"));
    EXPECT_EQ(printed, "3\n18446744073709551615 small");
}

}  // namespace gavel::pipeline
