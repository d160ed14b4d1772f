// Each limit holds, and a run is charged for its own use alone.
#include <fcntl.h>
#include <gmock/gmock.h>

#include <string>

#include "sandbox/cgroup_home.hpp"
#include "sandbox/system.hpp"
#include "tests/sandbox/fixture.hpp"

namespace gavel::sandbox {
namespace {

class Limit : public SandboxTest {
protected:
    Ran run_under(ByteSize memory, Request request) {
        request.limits.memory = memory;
        return run(std::move(request));
    }

    // Not in the page cache, so that the run is the one to bring it in.
    std::filesystem::path cold_input(ByteSize size) {
        std::filesystem::path path = file("input", std::string(size.bytes, 'x'));
        const Fd written = open_path(path, O_RDONLY);
        ::fdatasync(written.get());
        ::posix_fadvise(written.get(), 0, 0, POSIX_FADV_DONTNEED);
        return path;
    }
};

TEST_F(Limit, TouchedMemoryPastTheLimitIsMemoryLimit) {
    for (const char* action : {"touch-array", "touch-heap", "hold-in-last-thread"}) {
        const Ran ran = run_under(mib(64), probe({action, "200"}));
        EXPECT_EQ(ran.ending, Ending::memory_limit) << action;
        EXPECT_GT(ran.peak_memory, mib(64)) << action;
    }
}

TEST_F(Limit, MemoryLimitIsSharp) {
    const Ran under = run_under(mib(64), probe({"touch-heap", "61"}));
    EXPECT_EQ(under.ending, Ending::exited);
    EXPECT_GE(under.peak_memory, mib(59));
    EXPECT_EQ(run_under(mib(64), probe({"touch-heap", "67"})).ending, Ending::memory_limit);
}

TEST_F(Limit, BarelyTouchedArrayRuns) {
    const Ran ran = run_under(mib(16), probe({"graze-array"}));
    EXPECT_EQ(ran.ending, Ending::exited);
    EXPECT_EQ(ran.exit_code, 0);
}

TEST_F(Limit, EachRunHasItsOwnPeak) {
    EXPECT_GE(run(probe({"touch-heap", "50"})).peak_memory, mib(48));
    EXPECT_LT(run(probe({"exit", "0"})).peak_memory, mib(4));
    EXPECT_GE(run(probe({"fill", "1", "800"})).peak_memory, mib(50));
    EXPECT_LT(run(command({"sleep", "0.05"})).peak_memory, mib(4));
}

TEST_F(Limit, PageCacheIsNotCharged) {
    Request streaming = probe({"stream-input"});
    streaming.input = cold_input(mib(40));
    const Ran streamed = run_under(mib(32), std::move(streaming));
    EXPECT_EQ(streamed.output, std::to_string(mib(40).bytes) + "\n");
    EXPECT_LT(streamed.peak_memory, mib(4));

    Request mapping = probe({"map-input", "40"});
    mapping.input = folder / "input";
    const Ran mapped = run_under(mib(32), std::move(mapping));
    EXPECT_EQ(mapped.ending, Ending::exited);
    EXPECT_EQ(mapped.output, "1\n");
}

TEST_F(Limit, MemoryOfChildrenAddsUpAndSharedPagesCountOnce) {
    EXPECT_EQ(run_under(mib(64), probe({"hold-in-children", "20"})).ending, Ending::memory_limit);
    const Ran shared = run_under(mib(64), probe({"share-with-children", "30"}));
    EXPECT_EQ(shared.ending, Ending::exited);
    EXPECT_LT(shared.peak_memory, mib(40));
}

TEST_F(Limit, SharedMappingsAreChargedOrRefused) {
    const Ran ran = run_under(mib(32), probe({"touch-shared", "100"}));
    if (cgroup_home().memory.empty()) {
        EXPECT_EQ(ran.exit_code, 3);
    } else {
        EXPECT_EQ(ran.ending, Ending::memory_limit);
    }
}

TEST_F(Limit, StackMayTakeAllTheMemory) {
    EXPECT_EQ(run_under(mib(100), probe({"recurse", "200000"})).output, "200000\n");
    EXPECT_EQ(run_under(mib(32), probe({"recurse", "2000000"})).ending, Ending::memory_limit);
}

TEST_F(Limit, ThreadsStartUnderAnyMemoryLimit) {
    for (const ByteSize memory : {mib(8), mib(1 << 20)}) {
        const Ran ran = run_under(memory, probe({"burn-in-threads", "0"}));
        EXPECT_EQ(ran.ending, Ending::exited);
        EXPECT_EQ(ran.exit_code, 0);
    }
}

TEST_F(Limit, CpuTimeCountsThreadsAndChildren) {
    const auto each = scaled(40);
    const std::string milliseconds = std::to_string(each.count());
    for (const Command& action : {Command{"burn-in-threads", milliseconds},
                                  {"burn-in-children", milliseconds, "waited"},
                                  {"burn-in-children", milliseconds, "unwaited"}}) {
        const Ran ran = run(probe(action));
        EXPECT_GE(ran.cpu_time, 3 * each) << action.back();
        EXPECT_LT(ran.cpu_time, 5 * each) << action.back();
    }
    EXPECT_LT(run(probe({"exit", "0"})).cpu_time, each);
}

TEST_F(Limit, CpuTimeCountsChildrenThatTheKernelForgets) {
    Request request = probe({"burn-in-children", std::to_string(scaled(200).count()), "ignored"});
    request.limits.cpu_time = scaled(300);
    EXPECT_EQ(run(std::move(request)).ending, Ending::cpu_limit);
}

TEST_F(Limit, EndlessLoopIsStoppedPromptly) {
    Request request = probe({"spin"});
    request.limits.cpu_time = scaled(100);
    const Ran ran = run(std::move(request));
    EXPECT_EQ(ran.ending, Ending::cpu_limit);
    EXPECT_GT(ran.cpu_time, scaled(100));
    EXPECT_LT(ran.cpu_time, scaled(600));
}

TEST_F(Limit, WallLimitTellsSleepingFromStarved) {
    Request sleeping = probe({"sleep"});
    sleeping.limits.wall_time = scaled(1000);
    const Ran slept = run(std::move(sleeping));
    EXPECT_EQ(slept.ending, Ending::wall_limit);
    EXPECT_GE(slept.wall_time, scaled(1000));
    EXPECT_FALSE(slept.starved);

    Request runnable = probe({"spin"});
    runnable.limits.wall_time = scaled(400);
    const Ran cut_short = run(std::move(runnable));
    EXPECT_EQ(cut_short.ending, Ending::wall_limit);
    EXPECT_TRUE(cut_short.starved);
}

TEST_F(Limit, OutputMayReachTheLimitButNotPassIt) {
    for (const char* blocks : {"16", "17", "-1"}) {
        Request request = probe({"print", "1", blocks});
        request.limits.output = mib(1);
        const Ran ran = run(std::move(request));
        EXPECT_EQ(ran.ending, blocks == std::string{"16"} ? Ending::exited : Ending::output_limit) << blocks;
        EXPECT_EQ(ran.output.size(), mib(1).bytes);
    }
    EXPECT_EQ(slot->run(probe({"print", "1", "-1"})).ending, Ending::output_limit);
}

TEST_F(Limit, DebuggingOutputChangesNothingUnlessEndless) {
    Request request = probe({"print", "2", "128"});
    request.limits.output = mib(1);
    request.kept_errors = {100};
    const Ran ran = run(std::move(request));
    EXPECT_EQ(ran.ending, Ending::exited);
    EXPECT_EQ(ran.errors, std::string(100, 'x'));
    EXPECT_TRUE(ran.errors_cut);
    EXPECT_EQ(run(probe({"print", "2", "-1"})).ending, Ending::output_limit);
}

TEST_F(Limit, ProcessLimitIsExact) {
    for (const int processes : {1, 10}) {
        Request request = probe({"flood"});
        request.limits.processes = processes;
        EXPECT_EQ(run(std::move(request)).output, std::to_string(processes - 1) + "\n");
    }
}

TEST_F(Limit, FileLargerThanTheScratchSpaceIsOutputLimit) {
    Request request = probe({"fill", "1", "100"});
    request.limits.scratch = mib(1);
    EXPECT_EQ(run(std::move(request)).ending, Ending::output_limit);
}

TEST_F(Limit, CompilerBombsEndWhileOthersAreJudged) {
    const std::vector<std::pair<std::string, Ending>> bombs{
        {"#include \"/dev/zero\"\n", Ending::memory_limit},
        {"#if __INCLUDE_LEVEL__ < 40\n#include __FILE__\n#include __FILE__\n#endif\n", Ending::cpu_limit},
        {"template <class A, int n> struct T : T<A*, n - 1>, T<A(*)[2], n - 1> {};\n"
         "template <class A> struct T<A, 0> {};\nT<int, 40> t;\n",
         Ending::memory_limit},
        {"constexpr long f() { long s = 0; for (int i = 0; i < 200000; ++i) s += i; return s; }\n"
         "template <int n> constexpr long g() { long s = n; for (int i = 0; i < 200000; ++i) s += i; return s; }\n"
         "template <int n> constexpr long v = g<n>() + v<n - 1>;\ntemplate <> constexpr long v<0> = f();\n"
         "long all = v<800>;\n",
         Ending::cpu_limit},
    };
    for (const auto& [source, ending] : bombs) {
        Request request = compilation(source);
        if (ending == Ending::cpu_limit) {
            request.limits.cpu_time = scaled(200);
        } else {
            request.limits.memory = mib(32);
        }
        Background bomb{std::move(request), 0};
        EXPECT_EQ(run(command({"echo", "judged"})).output, "judged\n");
        EXPECT_EQ(bomb.finish(false).ending, ending) << source;
    }
}

}  // namespace
}  // namespace gavel::sandbox
