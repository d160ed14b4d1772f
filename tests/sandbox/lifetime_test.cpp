// What happens when the helper or the judge is killed.
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>

#include "sandbox/cgroup_home.hpp"
#include "sandbox/system.hpp"
#include "tests/sandbox/fixture.hpp"

namespace gavel::sandbox {
namespace {

class Lifetime : public SandboxTest {
protected:
    // Prints its cgroups on one line, and leaves two processes sleeping.
    static Request lingering() { return command({"sh", "-c", "sleep 600 & echo $(cat /proc/self/cgroup); sleep 600"}); }

    static std::vector<std::filesystem::path> cgroups_named_in(std::string_view line) {
        std::vector<std::filesystem::path> cgroups;
        for (const std::string_view membership : split(line.substr(0, line.find('\n')), ' ')) {
            const std::filesystem::path name = std::filesystem::path{membership}.filename();
            for (const std::filesystem::path& parent : {cgroup_home().cpu, cgroup_home().memory}) {
                if (name.native().starts_with("gavel.slot.") && std::filesystem::exists(parent / name)) {
                    cgroups.push_back(parent / name);
                }
            }
        }
        EXPECT_EQ(cgroups.empty(), cgroup_home().cpu.empty() && cgroup_home().memory.empty()) << line;
        return cgroups;
    }

    static bool all_gone(const std::vector<std::filesystem::path>& paths) {
        return std::ranges::none_of(paths, [](const auto& path) { return std::filesystem::exists(path); });
    }

    // Repeated, since a cgroup cannot go until the kernel has finished with its last process.
    bool cleaned_at_next_start(const std::vector<std::filesystem::path>& cgroups) {
        return eventually([&] {
            use({});
            return run(probe({"exit", "3"})).exit_code == 3 && all_gone(cgroups);
        });
    }
};

TEST_F(Lifetime, KilledHelperTakesItsRunAlongAndIsRestarted) {
    Pipe pipe = make_pipe();
    Request request = lingering();
    request.output = std::move(pipe.writer);
    auto outcome = std::async(std::launch::async, &Slot::run, &*slot, std::move(request));
    const auto cgroups = cgroups_named_in(read_line(pipe.reader));
    ::kill(children_of(::getpid()).at(0), SIGKILL);
    EXPECT_THROW(std::ignore = outcome.get(), HelperDied);
    EXPECT_TRUE(hangs_up(pipe.reader, scaled(30'000)));
    EXPECT_EQ(run(probe({"exit", "3"})).exit_code, 3);
    EXPECT_TRUE(cleaned_at_next_start(cgroups));
}

TEST_F(Lifetime, KilledSupervisorIsNotAVerdict) {
    Background sleeper{lingering(), 1};
    const auto cgroups = cgroups_named_in(sleeper.output());
    ::kill(children_of(children_of(::getpid()).at(0)).at(0), SIGKILL);
    EXPECT_THROW(sleeper.finish(false), HelperDied);
    EXPECT_TRUE(cleaned_at_next_start(cgroups));
}

TEST_F(Lifetime, HelperKilledWhileIdleCostsNoRun) {
    std::ignore = run(probe({"exit", "0"}));
    const pid_t helper = children_of(::getpid()).at(0);
    ASSERT_TRUE(eventually([&] { return children_of(helper).empty(); }));
    ::kill(helper, SIGKILL);
    siginfo_t death{};
    ASSERT_EQ(::waitid(P_PID, helper, &death, WEXITED | WNOWAIT), 0);
    EXPECT_EQ(run(probe({"exit", "3"})).exit_code, 3);
}

TEST_F(Lifetime, KilledJudgeTakesItsRunAlong) {
    std::ignore = cgroup_home();
    Pipe pipe = make_pipe();
    const pid_t judge = must(::fork(), "fork");
    if (judge == 0) {
        [&]() noexcept {
            Request request = lingering();
            request.output = std::move(pipe.writer);
            std::ignore = run(std::move(request));
        }();
        ::_exit(0);
    }
    pipe.writer.reset();
    const auto cgroups = cgroups_named_in(read_line(pipe.reader));
    ::kill(judge, SIGKILL);
    ::waitpid(judge, nullptr, 0);
    EXPECT_TRUE(hangs_up(pipe.reader, scaled(30'000)));
    EXPECT_TRUE(eventually([&] { return all_gone(cgroups); }));
}

TEST_F(Lifetime, CgroupsLastAsLongAsTheirSlot) {
    const auto cgroups = cgroups_named_in(run(command({"sh", "-c", "echo $(cat /proc/self/cgroup)"})).output);
    Slot other{{}};
    std::ignore = run_in(other, probe({"exit", "0"}));
    for (const std::filesystem::path& cgroup : cgroups) {
        EXPECT_TRUE(std::filesystem::exists(cgroup)) << "removed as stale: " << cgroup;
    }
    slot.reset();
    EXPECT_TRUE(all_gone(cgroups));
    EXPECT_THAT(children_of(::getpid()), testing::SizeIs(1));
}

}  // namespace
}  // namespace gavel::sandbox
