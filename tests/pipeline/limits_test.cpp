#include <sys/resource.h>

#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

class Limits : public PipelineTest {
protected:
    Limits() {
        task.definition.memory_limit = mib(64);
        add_test("", "ok");
    }
};

TEST_F(Limits, TouchedMemoryIsMeasured) {
    const std::string touch = "for (long i = 0; i < 200 << 20; i += 4096) p[i] = 1; puts(\"ok\");";
    EXPECT_EQ(judge(cpp_main(touch, "volatile char p[200 << 20];")).verdict, Verdict::memory_limit);
    EXPECT_EQ(judge(cpp_main("volatile char* p = new char[200 << 20];" + touch)).verdict, Verdict::memory_limit);
}

TEST_F(Limits, TalkOfMemoryOnStandardErrorIsNoMemoryLimit) {
    const auto liar = cpp_main(R"(fputs("std::bad_alloc: out of memory", stderr); assert(0);)");
    EXPECT_EQ(judge(liar).verdict, Verdict::runtime_error);
}

TEST_F(Limits, RefusedAllocationIsNamed) {
    const TestResult test = judge(cpp_main("volatile char* p = new char[100LL << 30];"
                                           "for (long i = 0; i < 200 << 20; i += 4096) p[i] = 1;"))
                                .tests.at(0);
    EXPECT_TRUE(test.verdict == Verdict::memory_limit || test.fault == Fault::failed_allocation)
        << test.detail.english();
}

TEST_F(Limits, UntouchedMemoryIsFree) {
    const Result result = judge(cpp_main(R"(p[argc << 20] = 1; puts("ok");)", "volatile char p[1000 << 20];"));
    EXPECT_EQ(result.verdict, Verdict::accepted);
    EXPECT_LT(result.memory, mib(16));
}

TEST_F(Limits, EachRunIsChargedItsOwnPeak) {
    const auto hog = cpp_main("int n; scanf(\"%d\", &n); for (int i = 0; i < n << 20; i += 4096) p[i] = 1;",
                              "volatile char p[50 << 20];");
    EXPECT_GE(run(hog, "50").memory, mib(48));
    EXPECT_LT(run(hog, "0").memory, mib(16));
}

TEST_F(Limits, StackMayTakeTheWholeLimit) {
    const auto deep = cpp_main(R"(puts(down(200000) ? "ok" : "");)",
                               "int down(int n) { volatile char pad[200]; pad[0] = 1;"
                               "int below = n ? down(n - 1) : 1; return below & pad[0]; }");
    const Result result = judge(deep);
    EXPECT_EQ(result.verdict, Verdict::accepted);
    EXPECT_GT(result.memory, mib(32));
}

TEST_F(Limits, DebuggingOnStandardErrorIsHarmless) {
    task.definition.output_limit = mib(1);
    const auto chatty = cpp_main(R"(for (int i = 0; i < 5000; ++i) fprintf(stderr, "%-999d\n", i); puts("ok");)");
    EXPECT_EQ(judge(chatty).verdict, Verdict::accepted);
    const RunResult result = run(chatty);
    EXPECT_TRUE(result.errors.starts_with("0 "));
    EXPECT_EQ(result.errors.size(), kib(64).bytes);
}

TEST_F(Limits, TooMuchOutput) {
    EXPECT_EQ(judge(cpp_main(R"(for (;;) printf("%999d\n", 1);)")).verdict, Verdict::output_limit);
    task.definition.output_limit = kib(1);
    EXPECT_EQ(judge(cpp_main(R"(printf("%2000s", "ok");)")).verdict, Verdict::output_limit);
}

TEST_F(Limits, TooMuchTime) {
    task.definition.time_limit = 100ms;
    EXPECT_EQ(judge(cpp_main("for (;;) sleep(1);")).verdict, Verdict::time_limit);
    const Result busy = judge(cpp_main("for (volatile int i = 0;; i = 0) {}"));
    EXPECT_EQ(busy.verdict, Verdict::time_limit);
    EXPECT_GE(busy.time, 100ms);
}

TEST_F(Limits, ThreadsWorkAndTheirTimeCounts) {
    const auto threaded = cpp_main(
        R"(pthread_t t[3]; for (auto& one : t) pthread_create(&one, 0, spin, 0);
           for (auto one : t) pthread_join(one, 0); puts("ok");)",
        R"(#include <pthread.h>
           #include <time.h>
           void* spin(void*) { timespec t{}; while (t.tv_nsec < 1e8) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); return 0; })");
    EXPECT_EQ(judge(threaded).verdict, Verdict::accepted);
    task.definition.time_limit = 200ms;
    EXPECT_EQ(judge(threaded).verdict, Verdict::time_limit);
}

TEST_F(Limits, LargeTestsAreStreamed) {
    use_empty_cache();
    const std::string block(1'000'000, '\n');
    fetch = [&](const Hash&, const ChunkSink& sink) {
        for (int i = 0; i < 100; ++i) {
            sink(block);
        }
    };
    task.definition.memory_limit = mib(32);
    task.definition.output_limit = mib(128);
    task.tests = {{{.name = "large", .checker_args = {"space_change_sensitive"}}, {"large"}, {"large"}}};
    const auto peak_kib = [] {
        rusage usage{};
        ::getrusage(RUSAGE_SELF, &usage);
        return usage.ru_maxrss;
    };
    const auto before = peak_kib();
    const Result result = judge(cpp_main("static char b[65536]; while (long n = read(0, b, 65536)) write(1, b, n);"));
    EXPECT_EQ(result.verdict, Verdict::accepted);
    EXPECT_LT(result.memory, mib(16));
    EXPECT_LT(peak_kib() - before, 30'000);
}

TEST_F(Limits, RuntimeErrorsNameTheirCause) {
    const auto crasher = cpp_main(R"(volatile int zero = 0; volatile int* volatile null = 0;
        switch (getchar()) {
            case 's': *null = 1;
            case 'd': return argc / zero;
            case 't': throw 1;
            case 'a': assert(zero);
            case 'b': abort();
            case 'i': __builtin_trap();
        }
        return 3;)");
    const std::vector<std::tuple<std::string, Fault, std::string>> cases{
        {"s", Fault::segmentation_fault, "segmentation fault"},
        {"d", Fault::division_by_zero, "division by zero"},
        {"t", Fault::uncaught_exception, "uncaught exception"},
        {"a", Fault::failed_assertion, "an assertion failed"},
        {"b", Fault::aborted, "SIGABRT"},
        {"i", Fault::illegal_instruction, "illegal instruction"},
        {"e", Fault::exit_status, "exit status 3"}};
    for (const auto& [input, fault, words] : cases) {
        const RunResult result = run(crasher, input);
        EXPECT_EQ(result.verdict, Verdict::runtime_error) << words;
        EXPECT_EQ(result.fault, fault) << words;
        EXPECT_THAT(result.detail.english(), HasSubstr(words));
    }
}

TEST_F(Limits, DesktopHabitsAreAccepted) {
    const auto habitual = cpp_main(R"(
        #ifndef ONLINE_JUDGE
        freopen("out.txt", "w", stdout);
        #endif
        puts("ok"); system("pause"); return 0;)");
    EXPECT_EQ(judge(habitual).verdict, Verdict::accepted);
}

}  // namespace gavel::pipeline
