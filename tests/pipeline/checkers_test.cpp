#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

using problems::Convention;

class Checkers : public PipelineTest {
protected:
    // Scripts need no compiler, and are how many packages run their checkers anyway.
    problems::Checker script(const std::string& text, Convention convention, bool interactive = false) {
        return {program(Files{{"run", "#!/bin/sh\n" + text}}), convention, interactive};
    }

    TestResult checked_by(const std::string& text, Convention convention = Convention::icpc) {
        task.definition.checker = script(text, convention);
        return judge(adder()).tests.at(0);
    }
};

TEST_F(Checkers, EachConventionGetsItsArguments) {
    add_test("1 2", "answer", {.checker_args = {"two words"}});
    EXPECT_EQ(
        checked_by(R"sh(echo "$(cat $1)/$(cat $2)/$(cat)/$4" > $3judgemessage.txt; exit 42)sh").for_judges.english(),
        "1 2/answer/3/two words");
    const std::string list = R"sh(echo "$(cat $1)/$(cat $2)/$(cat $3)" >&2)sh";
    EXPECT_EQ(checked_by(list, Convention::testlib).detail.english(), "1 2/3/answer");
    EXPECT_EQ(checked_by(list, Convention::hustoj).detail.english(), "1 2/answer/3");
}

TEST_F(Checkers, ExitStatusDecides) {
    using enum Verdict;
    const std::vector<std::tuple<Convention, std::string, Verdict>> cases{
        {Convention::icpc, "42", accepted},       {Convention::icpc, "43", wrong_answer},
        {Convention::icpc, "0", judge_error},     {Convention::icpc, "1", judge_error},
        {Convention::testlib, "0", accepted},     {Convention::testlib, "1", wrong_answer},
        {Convention::testlib, "2", wrong_answer}, {Convention::testlib, "3", judge_error},
        {Convention::testlib, "7", judge_error},  {Convention::hustoj, "0", accepted},
        {Convention::hustoj, "9", wrong_answer}};
    for (const auto& [convention, status, verdict] : cases) {
        task.tests.clear();
        add_test("1 2", status);
        const std::string answer = convention == Convention::testlib ? "$3" : "$2";
        EXPECT_EQ(checked_by("exit $(cat " + answer + ")", convention).verdict, verdict) << status;
    }
}

TEST_F(Checkers, CrashIsOneJudgeError) {
    add_test("1 2", "3");
    add_test("2 2", "4");
    task.definition.checker = {program(cpp_main("abort();")), Convention::hustoj};
    const Result result = judge(adder(), Coverage::every_test);
    EXPECT_EQ(result.verdict, Verdict::judge_error);
    EXPECT_EQ(verdicts_of(result), "JE");
    EXPECT_THAT(result.error.english(), HasSubstr("the checker failed: aborted"));
}

TEST_F(Checkers, BrokenProblemIsAJudgeError) {
    EXPECT_THAT(judge(adder()).error.english(), HasSubstr("no tests"));
    add_test("1 2", "3", {.checker_args = {"fuzzy"}});
    EXPECT_THAT(judge(adder()).error.english(), HasSubstr("no flag fuzzy"));
    task.definition.checker = {program(Files{{"build", "#!/bin/sh\n"}})};
    const Result result = judge(adder());
    EXPECT_EQ(result.verdict, Verdict::judge_error);
    EXPECT_THAT(result.error.english(), HasSubstr("left no file named run"));
}

TEST_F(Checkers, BuildScriptMakesTheProgram) {
    add_test("1 2", "3");
    task.definition.checker = {program(Files{{"build", "#!/bin/sh\ncc -o run source/check.c"},
                                             {"source/check.c", "int main(int n, char** v) { return 38 + n; }"}})};
    const Result result = judge(adder());
    EXPECT_EQ(result.verdict, Verdict::accepted) << result.error.english();
}

TEST_F(Checkers, GivePartialScores) {
    task.definition.groups = {{"all", 20, problems::Aggregation::sum}};
    add_test("1 2", "", {.group = "all"});
    add_test("2 2", "", {.group = "all"});
    EXPECT_EQ(checked_by("echo 2.5 > $3/score.txt; exit 42").fraction, 0.25);
    EXPECT_EQ(judge(adder()).score, 5);
    EXPECT_EQ(checked_by("echo 0.5 > $3/score_multiplier.txt; exit 42").fraction, 0.5);
    EXPECT_EQ(checked_by("echo nan > $3/score.txt; exit 42").verdict, Verdict::judge_error);
    EXPECT_EQ(checked_by("echo points 7.5 nearly >&2; exit 7", Convention::testlib).fraction, 0.75);
}

TEST_F(Checkers, ImpossibleRatioIsAJudgeError) {
    add_test("1 2", "3");
    for (const std::string ratio : {"11/10", "1/0", "0/0", "10", "-1/10", "1/x"}) {
        EXPECT_EQ(checked_by("echo partial " + ratio + " >&2; exit 7", Convention::testlib).verdict,
                  Verdict::judge_error)
            << ratio;
    }
}

TEST_F(Checkers, ReadEachJudgesWayOfGivingPoints) {
    using enum problems::PointScale;
    task.definition.groups = {{"all", 20, problems::Aggregation::sum}};
    add_test("1 2", "answer", {.group = "all"});
    for (const auto& [convention, scale, text, score] :
         std::vector<std::tuple<Convention, problems::PointScale, std::string, double>>{
             {Convention::testlib, points, "echo 'partially correct (0) no' >&2", 0},
             {Convention::testlib, points, "echo 'partially correct (3) little' >&2; exit 3", 0.6},
             {Convention::testlib, points, "echo 'partially correct (100)' >&2; exit 150", 20},
             {Convention::testlib, points, "printf 'wrong answer\\npartially correct (100)' >&2; exit 1", 0},
             {Convention::testlib, points, "echo 'partial 1/4' >&2; exit 7", 5},
             {Convention::testlib, percent, "echo points 50 >&2; exit 7", 10},
             {Convention::testlib, fraction, "echo points 0.5 >&2", 10},
             {Convention::testlib, fraction, "echo points 25 >&2; exit 7", 5},
             {Convention::cms, points, "grep -q 3 $3 && echo 0.25", 5},
             {Convention::lemon, points, "grep -q 3 $2 && echo $(($4 - 1)) >$5", 19},
             {Convention::syzoj, points, "cd /box; grep -q 3 user_out && grep -q answer answer && echo 100", 20},
             {Convention::qduoj, points, "grep -q 3 $2", 20}}) {
        task.definition.checker = script(text, convention);
        task.definition.checker->scale = scale;
        const Result result = judge(adder());
        EXPECT_EQ(result.score, score) << text;
        EXPECT_EQ(result.verdict, score == 20 ? Verdict::accepted : Verdict::wrong_answer)
            << text << result.error.english();
    }
}

TEST_F(Checkers, SomeJudgesGoByWhatIsSaid) {
    using enum Convention;
    task.definition.groups = {{"all", 10, problems::Aggregation::sum}};
    add_test("1 2", "answer", {.group = "all"});
    for (const auto& [convention, text, outcome] : std::vector<std::tuple<Convention, std::string, std::string>>{
             {uoj, "echo wrong answer >&2", "WA 0"},
             {uoj, "echo ok >&2; exit 1", "AC 10"},
             {uoj, "echo points 0.55 >&2", "WA 5"},
             {uoj, "echo 'partially correct (50)' >&2; exit 50", "WA 0"},
             {uoj, "true", "JE 0"},
             {hydro, "true", "WA 0"},
             {hydro, "echo wrong answer >&2", "WA 0"},
             {hydro, "exit 1", "JE 0"},
             {hydro, "echo 'ok score(4) fair' >&2", "AC 4"},
             {hydro, "echo 'ok status(2) score(3)' >&2", "WA 3"},
             {hydro, "echo 'wrong answer you wrote score(9)' >&2", "WA 0"},
             {hydro, "echo 'partially correct (75) near' >&2", "WA 7"},
             {hydro, "cd /box; grep -q main user_code && grep -q 3 user_out && echo ok >&2", "AC 10"},
             {hydro_kattis, "echo 4 >$3/score.txt; exit 43", "WA 4"},
             {hydro_kattis, "echo 4 >$3/score.txt; exit 42", "AC 10"},
             {syzoj, "cd /box; grep -q main code && echo 100", "AC 10"},
             {dmoj, "grep -q 3 $2 && echo points 0 >&2", "AC 10"},
             {dmoj_testlib, "echo points 3 >&2; exit 7", "AC 3"},
             {dmoj_testlib, "echo points 0 >&2; exit 7", "WA 0"}}) {
        task.definition.checker = script(text, convention);
        task.definition.checker->whole_points = true;
        const Result result = judge(adder());
        EXPECT_EQ(std::string{code_of(result.verdict)} + " " + testing::PrintToString(result.score), outcome) << text;
    }
}

TEST_F(Checkers, UojsInteractorReadsTheProgramAsAFile) {
    add_test("1 2", "3");
    task.definition.checker =
        script("cat $1; echo; read reply <$2; [ $reply = $(cat $3) ] && echo ok >&2", Convention::uoj, true);
    EXPECT_EQ(judge(adder()).verdict, Verdict::accepted);
}

TEST_F(Checkers, MayGiveEachTestItsOwnPoints) {
    task.definition.groups = {{"all", 100, problems::Aggregation::points}};
    for (const char* points : {"85", "10", ""}) {
        add_test("1 2", points, {.group = "all"});
    }
    task.definition.checker = script("[ -s $2 ] && cat $2 >$3/score.txt; exit 42", Convention::icpc);
    task.definition.checker->default_points = 1;
    EXPECT_EQ(judge(adder()).score, 96);
}

TEST_F(Checkers, HoldAGivenOutputAgainstTheAnswer) {
    EXPECT_EQ(pipeline().check(task, {}, file(""), file("7\n"), file(" 7")), std::nullopt);
    EXPECT_THAT(pipeline().check(task, {}, file(""), file("7\n"), file("8")).value().english(), HasSubstr("line 1"));
    task.definition.checker = script("grep -q 8 && exit 42; exit 43", Convention::icpc);
    EXPECT_EQ(pipeline().check(task, {}, file(""), file("7\n"), file("8")), std::nullopt);
    EXPECT_NE(pipeline().check(task, {}, file(""), file("7\n"), file(" 7")), std::nullopt);
}

class Interactors : public Checkers {
protected:
    Interactors() {
        task.definition.time_limit = 300ms;
        task.definition.checker =
            script(R"sh(cat $1; read reply; [ "$reply" = "$(cat $2)" ] && exit 42; exit 43)sh", Convention::icpc, true);
        add_test("1 2\n", "3");
    }

    Verdict verdict_of(const std::string& body) { return judge(cpp_main("setbuf(stdout, 0);" + body)).verdict; }
};

TEST_F(Interactors, AcceptARightConversation) {
    EXPECT_EQ(judge(adder()).verdict, Verdict::accepted);
}

TEST_F(Interactors, RejectionStandsWhateverTheProgramDoesNext) {
    task.definition.time_limit = 1000s;  // The program is stopped, not waited for.
    EXPECT_EQ(verdict_of(R"(puts("4"); while (getchar() != EOF) {} abort();)"), Verdict::wrong_answer);
    EXPECT_EQ(verdict_of(R"(for (int n;;) { puts("4"); scanf("%d", &n); })"), Verdict::wrong_answer);
    EXPECT_EQ(verdict_of(R"(puts("4"); pause();)"), Verdict::wrong_answer);
}

TEST_F(Interactors, ProgramsOwnFaultComesFirst) {
    EXPECT_EQ(verdict_of("abort();"), Verdict::runtime_error);
    EXPECT_EQ(verdict_of(R"(puts("3"); return 1;)"), Verdict::runtime_error);
    EXPECT_EQ(verdict_of("while (getchar() != EOF) {}"), Verdict::time_limit);
    EXPECT_EQ(verdict_of("return 0;"), Verdict::wrong_answer);
}

TEST_F(Interactors, MayWriteToAProgramThatHasEnded) {
    task.definition.checker = script("cat > /dev/null; seq 100000 || exit 1; exit 42", Convention::icpc, true);
    EXPECT_EQ(verdict_of("return 0;"), Verdict::accepted);
}

TEST_F(Interactors, FailureIsAJudgeError) {
    task.definition.checker = script("exit 1", Convention::icpc, true);
    EXPECT_THAT(judge(adder()).error.english(), HasSubstr("the interactor failed"));
}

TEST_F(Interactors, TestlibPassesItsNotesToASecondChecker) {
    task.definition.checker = script("cat $1; read reply; echo $reply > $2", Convention::testlib, true);
    task.definition.second_checker = script("[ $(cat $2) = $(cat $3) ]", Convention::testlib);
    add_test("2 2\n", "5");
    EXPECT_EQ(verdicts_of(judge(adder())), "AC WA");
}

}  // namespace gavel::pipeline
