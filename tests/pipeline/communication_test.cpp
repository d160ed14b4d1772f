// Tasks that run a program several times for a test: side by side under a manager, or in passes.
#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {
namespace {

// Tells the first process the input, tells the second what the first said, and expects the input back.
constexpr const char* relaying_manager = R"py(import sys
def ask(number, words):
    try:
        with open(sys.argv[2 * number + 2], "w") as pipe:
            print(words, file=pipe)
            pipe.flush()
            return open(sys.argv[2 * number + 1]).readline().strip()
    except BrokenPipeError:
        return ""
secret = open("input.txt").read().strip()
if secret == "break":
    sys.exit(9)
heard = ask(1, ask(0, secret))
print(1 if heard == secret else 0.5 if heard == "half" else 0)
print("heard", heard, file=sys.stderr)
)py";

// Keeps the first input in its feedback folder, passes the first output on, and expects that input back.
constexpr const char* relaying_validator = R"py(import pathlib, sys
given, feedback = open(sys.argv[1]).read().strip(), pathlib.Path(sys.argv[3])
if "talk" in sys.argv:
    print(given, flush=True)
said = sys.stdin.readline().strip()
kept = feedback / "kept"
if not kept.exists() or given == "again":
    kept.write_text(given)
    (feedback / "nextpass.in").write_text(said + "\n")
    sys.exit(42)
sys.exit(42 if said == kept.read_text() else 43)
)py";

}  // namespace

class Communication : public PipelineTest {
protected:
    Communication() {
        task.definition.time_limit = 1s;
        task.definition.memory_limit = mib(64);
        task.definition.checker = {.program = program(Files{{"manager.py", relaying_manager}}),
                                   .convention = problems::Convention::cms,
                                   .interactive = true,
                                   .communication = problems::Communication{.processes = 2}};
        add_test("4711\n", "");
    }

    // A C program that runs `body` in both processes, which `second` tells apart, and then prints `word`.
    TestResult result_of(const std::string& body) {
        const Result result = judge({"c", R"(#include <dirent.h>
            #include <fcntl.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            #include <time.h>
            #include <unistd.h>
            static char word[99];
            static void use(int mebibytes) { for (volatile char* at = malloc(mebibytes <<= 20); mebibytes;) at[mebibytes -= 4096] = 1; }
            int main(int argc, char** argv) { int second = atoi(argv[argc - 1]);)" +
                                              body + "; puts(word); }"});
        EXPECT_EQ(result.tests.size(), 1) << result.compile_log.english();
        return result.tests.at(0);
    }
};

TEST_F(Communication, TheManagerDecides) {
    EXPECT_EQ(result_of(R"(scanf("%s", word))").verdict, Verdict::accepted);
    const TestResult half = result_of(R"(strcpy(word, "half"))");
    EXPECT_EQ(half.verdict, Verdict::wrong_answer);
    EXPECT_EQ(half.fraction, 0.5);
    EXPECT_EQ(half.detail.english(), "heard half");
}

TEST_F(Communication, AProcessMayTakeTheNamesOfItsFifos) {
    task.definition.checker->communication->fifo_arguments = true;
    EXPECT_EQ(result_of(R"(freopen(argv[1], "r", stdin); freopen(argv[2], "w", stdout); scanf("%s", word))").verdict,
              Verdict::accepted);
    EXPECT_EQ(result_of("").verdict, Verdict::wrong_answer) << "nobody waits for a process that never opens them";
}

TEST_F(Communication, EachProcessHasLimitsOfItsOwn) {
    const std::string heard = R"(scanf("%s", word);)";
    task.definition.time_limit = 400ms;
    const TestResult both = result_of(heard + "use(48); while (clock() < CLOCKS_PER_SEC / 4);");
    EXPECT_EQ(both.verdict, Verdict::accepted);
    EXPECT_LT(both.memory, mib(64));
    for (const char* which : {"if (second)", "if (!second)"}) {
        SCOPED_TRACE(which);
        EXPECT_EQ(result_of(heard + which + "use(200)").verdict, Verdict::memory_limit);
        EXPECT_EQ(result_of(heard + which + "for (;;)").verdict, Verdict::time_limit);
        EXPECT_EQ(result_of(heard + which + "abort()").fault, Fault::aborted);
    }
}

TEST_F(Communication, AFailureEndsTheOtherProcess) {
    task.definition.time_limit = 5s;
    task.definition.checker->communication->fifo_arguments = true;
    // The first would sleep past its wall limit, and the manager waits for it.
    const auto start = std::chrono::steady_clock::now();
    EXPECT_EQ(result_of("if (second) abort(); pause()").fault, Fault::aborted);
    EXPECT_LT(std::chrono::steady_clock::now() - start, 20s);
}

TEST_F(Communication, ProcessesShareNothing) {
    // The first leaves the secret wherever it can, and stays while the second looks for any trace of it.
    const TestResult result = result_of(R"(
        const char* files[] = {"/box/note", "/tmp/note", "/dev/shm/note", "/in/note", "/in/program/note",
                               "/in/fifo0/note", "/in/fifo1/note", "/in/fifo0/from_manager", "/in/input", "input.txt"};
        scanf("%s", word);
        for (int i = 0; i < 10; ++i) {
            const int file = second ? open(files[i], O_RDONLY | O_NONBLOCK) : i < 7 ? creat(files[i], 0666) : -1;
            if (second && file >= 0) return 10 + i;
            if (!second && (file >= 0) != (i < 3)) return 30 + i;
        }
        if (!second && access("/in/fifo1", F_OK) == 0) return 50;
        if (!second) { puts(word); fflush(stdout); getchar(); usleep(300000); return 0; }
        int processes = 0;
        DIR* all = opendir("/proc");
        for (struct dirent* one; (one = readdir(all));) processes += atoi(one->d_name) > 1;
        if (processes != 1) return 51;)");
    EXPECT_EQ(result.verdict, Verdict::accepted) << result.detail.english();
}

TEST_F(Communication, ABrokenManagerIsNoVerdictOfTheProgram) {
    task.tests.clear();
    add_test("break\n", "");
    EXPECT_EQ(result_of(R"(if (scanf("%s", word) != 1) abort())").verdict, Verdict::judge_error);
}

TEST_F(Communication, ACheckerMayJudgeWhatTheManagerPrints) {
    task.definition.second_checker = {
        program(Files{{"check.py", "import sys; print(int(open(sys.argv[3]).read() == '0.5\\n'))"}}),
        problems::Convention::cms};
    EXPECT_EQ(result_of(R"(strcpy(word, "half"))").verdict, Verdict::accepted);
    EXPECT_EQ(result_of(R"(scanf("%s", word))").verdict, Verdict::wrong_answer);
}

using MultiPass = PipelineTest;

TEST_F(MultiPass, OnlyTheCheckerCarriesAnythingToTheNextPass) {
    for (const bool interactive : {false, true}) {
        SCOPED_TRACE(interactive);
        task.definition.checker = {
            .program = program(Files{{"check.py", relaying_validator}}), .interactive = interactive, .passes = 2};
        task.tests.clear();
        add_test("abc\n", "", {.checker_args = {interactive ? "talk" : "read"}});
        EXPECT_EQ(judge({"python3", "print(input()[::-1])"}).verdict, Verdict::accepted);

        const Result smuggler = judge({"python3",
                                       "note = open('/tmp/note', 'a+'); note.seek(0)\n"
                                       "print(note.read() or 'nothing'); note.write(input())"});
        EXPECT_EQ(smuggler.verdict, Verdict::wrong_answer);
        EXPECT_THAT(smuggler.tests.at(0).detail.english(), HasSubstr("pass 2"));
        EXPECT_EQ(judge({"python3", "assert input() == 'abc'; print('x')"}).verdict, Verdict::runtime_error);
        EXPECT_THAT(judge({"python3", "print('again')"}).error.english(), HasSubstr("more than 2 passes"));
    }
}

}  // namespace gavel::pipeline
