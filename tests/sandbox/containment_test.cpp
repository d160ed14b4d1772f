// One test for each promise of containment, at both stages. At the compile stage g++ starts the probe in place of its
// compiler proper, as if a source file had taken that over.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <sstream>

#include "sandbox/system.hpp"
#include "tests/sandbox/fixture.hpp"

namespace gavel::sandbox {
namespace {

using testing::Each;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr const char* secret = "hidden_answer_7211";

class Containment : public SandboxTest, public testing::WithParamInterface<std::string> {
protected:
    [[nodiscard]] bool compiling() const { return GetParam() == "compile"; }

    Request staged(const Command& action) {
        return compiling() ? compilation("", {"-fsyntax-only", "-wrapper",
                                              fmt::format("/in/probe,{},--", fmt::join(action, ","))})
                           : probe(action);
    }

    std::string output_of(const Command& action) {
        const Ran ran = run(staged(action));
        EXPECT_EQ(ran.ending, Ending::exited);
        EXPECT_EQ(ran.exit_code, 0) << ran.errors;
        return ran.output;
    }

    // All that comes out of every way to read the file at this stage.
    std::string leak_of(const std::string& path) {
        std::string leak = output_of({"read", path, "/proc/1/root" + path, "/proc/self/root/../.." + path});
        if (compiling()) {
            leak += run(compilation(fmt::format("#include \"{}\"\n", path), {"-E", "-P"})).output;
            Request embedding = compilation(fmt::format("asm(\".incbin \\\"{}\\\"\");", path), {"-c", "-o", "object"});
            embedding.products = {{"object", folder / "object"}};
            std::ignore = run(std::move(embedding));
            leak += read_text(folder / "object");
            std::filesystem::remove(folder / "object");
        }
        return leak;
    }
};

INSTANTIATE_TEST_SUITE_P(Stage, Containment, testing::Values("run", "compile"),
                         [](const auto& stage) { return stage.param; });

TEST_P(Containment, ReadsNoHostFileThatIsNotVisible) {
    const std::string shown = file("shown/file", secret);
    use({.visible = {folder / "shown"}});
    const std::string control = leak_of(shown);
    EXPECT_THAT(control, testing::ContainsRegex(fmt::format("{0}.*{0}", secret)));
    EXPECT_EQ(leak_of(file("data/gavel.db", secret)), "");
    EXPECT_EQ(leak_of(folder / "shown/../data/gavel.db"), "");
    std::filesystem::create_symlink(folder / "data/gavel.db", folder / "shown/link");
    EXPECT_EQ(leak_of(folder / "shown/link"), "");
}

TEST_P(Containment, RootHoldsOnlyTheToolchain) {
    const auto expect_within = [&](const char* path, const std::vector<std::string_view>& allowed) {
        const std::string names = output_of({"list", path});
        EXPECT_THAT(split(names, '\n'), testing::AllOf(Not(testing::IsEmpty()), testing::IsSubsetOf(allowed))) << path;
    };
    expect_within("/", {"bin", "box", "dev", "etc", "in", "lib", "lib64", "proc", "tmp", "usr"});
    expect_within("/usr", {"bin", "include", "lib", "lib64", "libexec", "share"});
    expect_within("/etc", {"alternatives", "group", "ld.so.cache", "passwd"});
    expect_within("/dev", {"fd", "input", "null", "random", "shm", "stderr", "stdin", "stdout", "urandom", "zero"});
    expect_within("/proc", {"2", "3", "self", "thread-self"});
    EXPECT_THAT(output_of({"list", "/usr/share"}), testing::AnyOf("", "pandoc\n"));
}

TEST_P(Containment, ReadsNoHiddenPathBelowAVisibleOne) {
    const std::string shown = file("usr/shown", secret);
    file("usr/data/gavel.db", secret);
    std::filesystem::create_symlink("usr", folder / "alias");
    use({.visible = {folder / "usr"},
         .hidden = {folder / "alias/data", folder / "usr/cache", file("usr/gavel", secret)}});
    EXPECT_THAT(leak_of(shown), HasSubstr(secret));
    // An upgrade replaces the binary, and the cache is created, while the helper runs.
    std::filesystem::rename(file("usr/gavel.new", secret), folder / "usr/gavel");
    file("usr/cache/solver", secret);
    for (const char* path : {"usr/data/gavel.db", "usr/gavel", "usr/cache/solver"}) {
        EXPECT_THAT(leak_of(folder / path), Not(HasSubstr(secret))) << path;
    }
}

TEST_P(Containment, ReadsNotTheJudgesExecutable) {
    const std::filesystem::path judge = std::filesystem::read_symlink("/proc/self/exe");
    use({.visible = {judge.parent_path()}});
    EXPECT_THAT(output_of({"list", judge.parent_path()}), HasSubstr(judge.filename()));
    EXPECT_EQ(leak_of(judge).size(), 0U);
    EXPECT_EQ(leak_of("/proc/1/exe").size(), 0U);
}

TEST_P(Containment, SeesNotTheJudgesEnvironmentOrDescriptors) {
    ::setenv("GAVEL_TEST_SECRET", secret, 1);
    const Fd inheritable{::open(file("database", secret).c_str(), O_RDONLY)};
    EXPECT_THAT(output_of({"read", "/proc/self/environ"}), testing::AllOf(HasSubstr("PATH="), Not(HasSubstr(secret))));
    EXPECT_EQ(output_of({"descriptors"}), "0 1 2 ");
    EXPECT_EQ(output_of({"read", "/proc/1/environ", "/proc/1/cmdline", "/proc/1/maps", "/proc/1/status"}), "");
    EXPECT_EQ(output_of({"list", "/proc/1", "/proc/1/fd", "/proc/1/cwd"}), "");
    ::unsetenv("GAVEL_TEST_SECRET");
}

TEST_P(Containment, SeesNoOtherSubmission) {
    Request other =
        command({"sh", "-c", "cp /in/source /box; cp /in/source /tmp; cp /in/source /dev/shm; echo; sleep 600"});
    other.mounts.push_back({file("source", secret), "source"});
    const Background neighbour{std::move(other), 1};
    EXPECT_EQ(output_of({"read", "/in/source", "/box/source", "/tmp/source", "/dev/shm/source"}), "");
    EXPECT_TRUE(neighbour.running());
}

TEST_P(Containment, WritesOnlyToItsScratchSpace) {
    for (const char* name : {"shown", "mounted"}) {
        ::chmod(file(std::filesystem::path{name} / "file", "intact").c_str(), 0666);
        ::chmod((folder / name).c_str(), 0777);
    }
    use({.visible = {folder / "shown"}});
    Request request = staged({"change", "/box/a", "/tmp/a", "/a", "/in/a", "/dev/a", "/etc/a", "/usr/a",
                              "/in/mounted/a", "/in/mounted/file", folder / "shown/a", folder / "shown/file"});
    request.mounts.push_back({folder / "mounted", "mounted"});
    EXPECT_EQ(run(std::move(request)).output, "/box/a\n/tmp/a\n");
    EXPECT_EQ(read_text(folder / "shown/file") + read_text(folder / "mounted/file"), "intactintact");

    std::istringstream mounts{output_of({"read", "/proc/self/mounts"})};
    for (std::string source, path, type, options, rest; mounts >> source >> path >> type >> options >> rest >> rest;) {
        EXPECT_TRUE(options.starts_with("ro,") || type == "tmpfs") << path;
        EXPECT_THAT(options, HasSubstr("nosuid")) << path;
    }
}

TEST_P(Containment, CannotChangeItsInput) {
    Request request = staged({"change-input"});
    request.input = file("input", "intact");
    ::chmod((folder / "input").c_str(), 0666);
    EXPECT_THAT(run(std::move(request)).output, testing::AllOf(HasSubstr("reopen E"), Not(HasSubstr("ok"))));
    EXPECT_EQ(read_text(folder / "input"), "intact");
}

TEST_P(Containment, CannotFillTheDisk) {
    Request large = staged({"fill", "100", "4"});
    large.limits.scratch = mib(1);
    EXPECT_EQ(run(std::move(large)).output, "100 16\n");
    EXPECT_THAT(leading_number(output_of({"fill", "10000", "0"})),
                testing::AllOf(testing::Gt(4000U), testing::Le(4096U)));
}

TEST_P(Containment, OnlyRegularFilesComeOut) {
    Request request = staged({"plant", file("shown/file", secret)});
    use({.visible = {folder / "shown"}});
    std::filesystem::create_directory(folder / "out");
    for (const std::filesystem::path name : {"link", "pipe", "folder", "detour/probe", "sparse"}) {
        request.products.push_back({name, folder / "out" / name.filename()});
    }
    EXPECT_EQ(run(std::move(request)).output, "link ok\npipe ok\nfolder ok\ndetour ok\nsparse EFBIG\n");
    EXPECT_EQ(std::filesystem::status(folder / "out/sparse").permissions(), std::filesystem::perms{0755});
    std::filesystem::remove(folder / "out/sparse");
    EXPECT_TRUE(std::filesystem::is_empty(folder / "out"));
}

TEST_P(Containment, ReachesNoListener) {
    const Fd listener{::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ASSERT_EQ(::listen(listener.get(), 1), 0);
    ASSERT_EQ(::getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);
    EXPECT_THAT(output_of({"connect", std::to_string(ntohs(address.sin_port))}), testing::StartsWith("connect E"));
    EXPECT_FALSE(Fd{::accept(listener.get(), nullptr, nullptr)});
}

TEST_P(Containment, SignalsAndTracesNoOtherProcess) {
    // The victim is the program of another slot, which is the same user of the host.
    Background victim{command({"sh", "-c", "echo; exec sleep 600"}), 1};
    const pid_t helper = children_of(::getpid()).at(0);
    const pid_t program = children_of(children_of(helper).at(0)).at(0);
    for (const pid_t pid : {helper, program}) {
        EXPECT_EQ(output_of({"disturb", std::to_string(pid)}), "kill ESRCH\ntrace ENOSYS\nlimit ENOSYS\n");
    }
    // Its own supervisor goes on to report.
    EXPECT_THAT(output_of({"disturb", "1"}), EndsWith("trace ENOSYS\nlimit ENOSYS\n"));
    Request stopping = staged({"signal-group"});
    stopping.limits.wall_time = scaled(200);
    EXPECT_EQ(run(std::move(stopping)).ending, Ending::wall_limit);
    EXPECT_TRUE(victim.running());
}

TEST_P(Containment, HasNoPrivileges) {
    const Background sleeper{staged({"flood", "stay"}), 1};
    const pid_t program = children_of(children_of(children_of(::getpid()).at(0)).at(0)).at(0);
    const std::string status = read_text(fmt::format("/proc/{}/status", program));
    const uid_t user = ::geteuid() == 0 ? 65534 : ::geteuid();
    EXPECT_THAT(status, HasSubstr(fmt::format("Uid:\t{0}\t{0}\t{0}\t{0}\n", user)));
    EXPECT_THAT(status, HasSubstr("CapPrm:\t0000000000000000\n"));
    EXPECT_THAT(status, HasSubstr("NoNewPrivs:\t1\n"));
    if (::geteuid() == 0) {
        EXPECT_EQ(keyed_number(status, "Gid:"), 65534U);
        EXPECT_THAT(status, testing::ContainsRegex("Groups:\t ?\n"));
    }
}

TEST_P(Containment, NoProcessOutlivesTheRun) {
    Pipe pipe = make_pipe();
    Request request = staged({"daemon"});
    request.output = std::move(pipe.writer);
    EXPECT_EQ(run(std::move(request)).ending, Ending::exited);
    EXPECT_TRUE(hangs_up(pipe.reader));
}

TEST_P(Containment, NoFilePassesToTheNextRun) {
    EXPECT_EQ(output_of({"change", "/box/a", "/tmp/a", "/dev/shm/a"}), "/box/a\n/tmp/a\n/dev/shm/a\n");
    EXPECT_EQ(output_of({"list", "/box", "/tmp", "/dev/shm"}), "");
}

TEST_P(Containment, KernelChannelsAreClosed) {
    const std::string attempts = output_of({"channels"});
    EXPECT_THAT(split(attempts, '\n'), testing::AllOf(testing::SizeIs(16), Each(EndsWith(" ENOSYS"))));
}

TEST_P(Containment, TheHelpersOwnCallsAreRefused) {
    const std::string attempts = output_of({"helper-calls"});
    EXPECT_THAT(split(attempts, '\n'), testing::AllOf(testing::SizeIs(17), Each(EndsWith(" ENOSYS"))));
}

TEST_P(Containment, FileLocksReachNobody) {
    Request request = staged({"lock", "/in/shared"});
    request.mounts.push_back({file("shared", ""), "shared"});
    const Background holder{std::move(request), 3};
    ASSERT_EQ(holder.output(), "flock ok\nfcntl ok\nofd ok\n");
    const Fd shared = open_path(folder / "shared", O_RDWR);
    struct flock whole{};
    whole.l_type = F_WRLCK;
    EXPECT_EQ(::flock(shared.get(), LOCK_EX | LOCK_NB), 0);
    EXPECT_EQ(::fcntl(shared.get(), F_SETLK, &whole), 0);
}

#ifdef __x86_64__
TEST_P(Containment, ForeignArchitectureIsFatal) {
    const Ran ran = run(staged({"foreign-call"}));
    if (compiling()) {
        EXPECT_THAT(ran.errors, HasSubstr("signal terminated program"));
    } else {
        // A kernel without 32-bit calls faults instead.
        EXPECT_THAT(ran.signal, testing::AnyOf(SIGSYS, SIGSEGV));
    }
}
#endif

TEST_P(Containment, ProcessFloodEndsAndSparesOtherSlots) {
    const Background full{staged({"flood", "stay"}), 1};
    EXPECT_EQ(full.output(), compiling() ? "62\n" : "63\n");
    EXPECT_EQ(output_of({"flood"}), full.output());

    Request busy = staged({"fork-tree"});
    busy.limits.cpu_time = scaled(100);
    busy.limits.processes = 16;
    EXPECT_EQ(run(std::move(busy)).ending, Ending::cpu_limit);
}

}  // namespace
}  // namespace gavel::sandbox
