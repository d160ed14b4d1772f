// Problems whose programs read and write files instead of their standard streams.
#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

class NamedFilesProblem : public PipelineTest {
protected:
    NamedFilesProblem() {
        task.definition.input_file = "sum.in";
        task.definition.output_file = "sum.out";
        add_test("1 2\n", "3\n");
        add_test("4 5\n", "9\n");
    }
};

TEST_F(NamedFilesProblem, IsJudgedInEachLanguage) {
    const std::vector<Source> sources{
        cpp_main(R"(freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);
                    int a, b; scanf("%d%d", &a, &b); printf("%d\n", a + b);)"),
        {"python3", "print('noise')\nprint(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))"},
        {"java", R"(public class Main { public static void main(String[] x) throws Exception {
            var in = new java.util.Scanner(new java.io.File("sum.in"));
            try (var out = new java.io.PrintWriter("sum.out")) { out.println(in.nextInt() + in.nextInt()); } } })"}};
    for (const Source& source : sources) {
        EXPECT_EQ(verdicts_of(judge(source)), "AC AC") << source.language;
        EXPECT_EQ(run(source, "20 22\n").output, "42\n") << source.language;
    }
    EXPECT_EQ(judge(adder()).verdict, Verdict::wrong_answer);
}

TEST_F(NamedFilesProblem, KeepsTheInputUnchangedAndTheOutputInside) {
    const Source scribbler = cpp_main(R"(FILE* out = fopen("sum.out", "w");
        fputs(fopen("sum.in", "r+") || fopen("sum.in", "w") ? "changed" : "3", out);)");
    EXPECT_EQ(verdicts_of(judge(scribbler)), "AC WA");

    task.tests.clear();
    add_test("7\n", "7\n");
    EXPECT_EQ(judge({"python3", "import os\nos.symlink('sum.in', 'sum.out')"}).verdict, Verdict::wrong_answer);
    EXPECT_EQ(judge({"python3", "import os\nos.mkfifo('sum.out')"}).tests.at(0).fraction, 0);

    task.definition.output_limit = mib(1);
    EXPECT_EQ(judge({"python3", "open('sum.out', 'w').write('7' * 1500000)"}).verdict, Verdict::output_limit);
}

}  // namespace gavel::pipeline
