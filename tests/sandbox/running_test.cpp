// What honest programs and their caller rely on.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "sandbox/system.hpp"
#include "tests/sandbox/fixture.hpp"

namespace gavel::sandbox {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

using Running = SandboxTest;

TEST_F(Running, ReportsExitStatusAndSignal) {
    const Ran exited = run(probe({"exit", "42"}));
    EXPECT_EQ(exited.ending, Ending::exited);
    EXPECT_EQ(exited.exit_code, 42);
    const Ran aborted = run(probe({"abort"}));
    EXPECT_EQ(aborted.ending, Ending::signalled);
    EXPECT_EQ(aborted.signal, SIGABRT);
    EXPECT_LT(exited.ended_at, aborted.ended_at);
}

TEST_F(Running, OwnFaultsAreFailuresAndLeaveTheSlotUsable) {
    EXPECT_THAT([&] { return run(command({"no-such-compiler"})); },
                ThrowsMessage<Failure>(HasSubstr("execute /usr/bin/no-such-compiler")));
    EXPECT_THROW(std::ignore = run(command({})), Failure);
    for (const Mount& mount : {Mount{folder / "absent", "a"}, Mount{file("a", ""), "../a"}}) {
        Request request = probe({"exit", "0"});
        request.mounts.push_back(mount);
        EXPECT_THROW(std::ignore = run(std::move(request)), Failure) << mount.name;
    }
    Request with_file_descriptor = probe({"cat"});
    with_file_descriptor.input = open_path(file("a", ""), O_RDONLY);
    EXPECT_THROW(std::ignore = run(std::move(with_file_descriptor)), Failure);
    EXPECT_EQ(run(probe({"exit", "127"})).exit_code, 127);
}

TEST_F(Running, StandardStreamsAndDevicesWorkByName) {
    Request request = command({"sh", "-ec",
                               "cat /dev/stdin > /dev/stdout; echo note > /dev/stderr; echo > /dev/null; "
                               "head -c 3 /dev/urandom > /tmp/a; head -c 2 /dev/zero | cat - /tmp/a | wc -c; pwd; ls"});
    request.input = file("input", "hello\n");
    const Ran ran = run(std::move(request));
    EXPECT_EQ(ran.output, "hello\n5\n/box\n");
    EXPECT_EQ(ran.errors, "note\n");
}

TEST_F(Running, PrivateFilesCanBeMountedAndRead) {
    Request request = command({"cat", "/dev/stdin", "/in/tree/deep/a"});
    request.input = file("input", "1");
    request.mounts.push_back({file("tree/deep/a", "2").parent_path().parent_path(), "tree"});
    ::chmod((folder / "input").c_str(), 0600);
    ::chmod((folder / "tree/deep").c_str(), 0700);
    EXPECT_EQ(run(std::move(request)).output, "12");
    EXPECT_EQ(std::filesystem::status(folder / "input").permissions(), std::filesystem::perms{0600});
}

TEST_F(Running, VisibleFolderGainsFilesLater) {
    use({.visible = {file("cache/headers/a", "1").parent_path(), folder / "absent"}, .hidden = {folder / "cache"}});
    const Command read{"read", folder / "cache/headers/a", folder / "cache/headers/b", file("cache/secret", "x")};
    EXPECT_EQ(run(probe(read)).output, "1");
    file("cache/headers/b", "2");
    EXPECT_EQ(run(probe(read)).output, "12");
}

TEST_F(Running, EnvironmentOverridesTheDefaults) {
    Request request = command({"env"});
    request.environment = {"LANG=C", "A=b c"};
    EXPECT_EQ(run(std::move(request)).output, "LANG=C\nA=b c\nPATH=/usr/bin\nHOME=/box\nTMPDIR=/tmp\n");
}

TEST_F(Running, SystemPauseIsHarmless) {
    Request request = probe({"system", "40", "pause"});
    request.limits.memory = mib(64);
    const Ran ran = run(std::move(request));
    EXPECT_EQ(ran.ending, Ending::exited);
    EXPECT_EQ(ran.output, "127\n");
}

TEST_F(Running, CompilesAProgramThatThenRuns) {
    Request build = compilation("extern \"C\" int puts(const char*); int main() { puts(\"built\"); }",
                                {"-static", "-fuse-ld=mold", "-o", "program"});
    build.products = {{"program", folder / "program"}, {"other", folder / "other"}};
    ASSERT_EQ(run(std::move(build)).errors, "");
    EXPECT_FALSE(std::filesystem::exists(folder / "other"));
    Request request = command({"/in/program"});
    request.mounts = {{folder / "program", "program"}};
    EXPECT_EQ(run(std::move(request)).output, "built\n");
}

TEST_F(Running, AddressSanitizerReportsAnOverflow) {
    Request request = compilation("int main(int n, char**) { int* a = new int[1]; return a[n]; }");
    request.command = {"sh", "-c", "g++ -g -fsanitize=address -fuse-ld=mold /in/main.cpp && ./a.out"};
    const Ran ran = run(std::move(request));
    EXPECT_EQ(ran.ending, Ending::exited);
    EXPECT_THAT(ran.errors, testing::AllOf(HasSubstr("heap-buffer-overflow"), HasSubstr("main.cpp:1")));
}

struct Tool {
    Command command;
    std::string input;
    std::string output;
};

void PrintTo(const Tool& tool, std::ostream* out) {
    *out << tool.command.front();
}

class Tools : public SandboxTest, public testing::WithParamInterface<Tool> {};

TEST_P(Tools, Work) {
    if (!std::filesystem::exists("/usr/bin/" + GetParam().command.front())) {
        GTEST_SKIP() << GetParam().command.front() << " is not installed";
    }
    sandbox::Setup setup;
    for (const auto& entry : std::filesystem::directory_iterator{"/etc"}) {
        if (entry.path().filename().native().starts_with("java")) {
            setup.visible.push_back(entry.path());
        }
    }
    use(setup);
    Request request = command(GetParam().command);
    request.mounts.push_back({file("Main.java", GetParam().input), "Main.java"});
    request.input = folder / "Main.java";
    const Ran ran = run(std::move(request));
    EXPECT_EQ(ran.output, GetParam().output) << ran.errors;
}

constexpr const char* threaded_python = "import threading; threading.Thread(target=print, args=[7]).start()";

INSTANTIATE_TEST_SUITE_P(
    Installed, Tools,
    testing::Values(Tool{{"python3"}, threaded_python, "7\n"}, Tool{{"pypy3"}, threaded_python, "7\n"},
                    Tool{{"pandoc", "--from=latex"}, "\\emph{a}", "<p><em>a</em></p>\n"},
                    Tool{{"java", "-XX:TieredStopAtLevel=1", "/in/Main.java"},
                         "class Main { public static void main(String[] a) { System.out.println(7); } }",
                         "7\n"}),
    testing::PrintToStringParamName());

TEST_F(Running, TwoSlotsTalkThroughPipes) {
    Pipe questions = make_pipe();
    Pipe answers = make_pipe();
    Request solver = command({"sh", "-c", "while read n; do echo $((n * 2)); done < /dev/stdin"});
    solver.input = std::move(questions.reader);
    solver.output = std::move(answers.writer);
    Request asker = command({"sh", "-c", "echo 21; read n; exit $n"});
    asker.input = std::move(answers.reader);
    asker.output = std::move(questions.writer);
    Slot other{{}};
    auto solved = std::async(std::launch::async, &Slot::run, &other, std::move(solver));
    EXPECT_EQ(run(std::move(asker)).exit_code, 42);
    EXPECT_EQ(solved.get().ending, Ending::exited);
}

TEST_F(Running, SigpipeKillsUnlessTheRequestIgnoresIt) {
    const auto previous = std::signal(SIGPIPE, SIG_IGN);
    for (const bool ignore : {false, true}) {
        Request request = probe({"print", "1", "4"});
        request.output = std::move(make_pipe().writer);
        request.ignore_sigpipe = ignore;
        const Ran ran = run(std::move(request));
        EXPECT_EQ(ran.signal, ignore ? 0 : SIGPIPE);
        EXPECT_EQ(ran.exit_code, ignore ? EPIPE : 0);
    }
    std::signal(SIGPIPE, previous);
}

TEST_F(Running, StopEndsOneRunOnly) {
    Background sleeper{command({"sh", "-c", "echo; exec sleep 600"}), 1};
    EXPECT_EQ(sleeper.finish().signal, SIGKILL);
    EXPECT_EQ(run_in(sleeper.slot, command({"sh", "-c", "sleep 0.05; exit 3"})).exit_code, 3);
}

TEST_F(Running, InterruptionEndsTheRunAndKeepsTheHelper) {
    bool printed = false;
    slot->interrupt_when([&] { return printed; });
    EXPECT_EQ(run(probe({"exit", "3"})).exit_code, 3);
    const std::vector<pid_t> helpers = children_of(::getpid());
    Request request = command({"sh", "-c", "echo; sleep 600"});
    request.output = OutputSink{[&](std::string_view) { printed = true; }};
    EXPECT_THROW(std::ignore = run(std::move(request)), Interrupted);
    slot->interrupt_when({});
    EXPECT_EQ(run(probe({"exit", "4"})).exit_code, 4);
    EXPECT_EQ(children_of(::getpid()), helpers);
}

TEST_F(Running, ASinkThatThrowsEndsTheRun) {
    Request request = probe({"print", "1", "-1"});
    request.output = OutputSink{[](std::string_view) { throw std::domain_error{"enough"}; }};
    EXPECT_THROW(std::ignore = run(std::move(request)), std::domain_error);
    EXPECT_EQ(run(command({"echo", "next"})).output, "next\n");
}

TEST_F(Running, HelperOutlivesTheThreadThatStartedIt) {
    std::thread{[&] { std::ignore = run(probe({"exit", "0"})); }}.join();
    const std::vector<pid_t> helpers = children_of(::getpid());
    EXPECT_EQ(run(probe({"exit", "5"})).exit_code, 5);
    EXPECT_THAT(children_of(::getpid()), testing::AllOf(testing::SizeIs(1), testing::Eq(helpers)));
}

TEST_F(Running, RunsLeakNoDescriptors) {
    // More runs than a process may have descriptors.
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    const rlimit few{48, files.rlim_max};
    ::setrlimit(RLIMIT_NOFILE, &few);
    for (int i = 0; i < 60; ++i) {
        Request request = probe({"change", "a"});
        request.input = file("input", "");
        request.products = {{"a", folder / "a"}};
        EXPECT_NO_THROW(std::ignore = run(std::move(request)));
    }
    ::setrlimit(RLIMIT_NOFILE, &files);
    EXPECT_EQ(read_text(folder / "a"), "changed");
}

}  // namespace
}  // namespace gavel::sandbox
