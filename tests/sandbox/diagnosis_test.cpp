#include "sandbox/diagnosis.hpp"

#include <gmock/gmock.h>
#include <sched.h>

#include <cstdlib>
#include <iostream>

#include "sandbox/cgroup_home.hpp"
#include "sandbox/identity.hpp"
#include "sandbox/system.hpp"
#include "tests/sandbox/fixture.hpp"

namespace gavel::sandbox {
namespace {

using Diagnosis = SandboxTest;

TEST_F(Diagnosis, ThisHostPasses) {
    std::string details;
    for (const Check& check : diagnose({})) {
        EXPECT_TRUE(check.ok) << check.name << ": " << check.detail;
        details += check.name + ": " + check.detail + "\n";
    }
    std::cout << details;
    // A script that sets up a host says what must be found, so that a silent fallback fails.
    const char* expected = std::getenv("GAVEL_TEST_MEMORY_LIMIT");
    EXPECT_THAT(details, testing::HasSubstr(std::string{"memory limit: "} + (expected != nullptr    ? expected
                                                                             : cgroups_turned_off() ? "no cgroup"
                                                                                                    : "")));
}

// Prints why nothing runs, in a user namespace of its own that may hold no other.
[[noreturn]] void judge_without_user_namespaces(const std::filesystem::path& witness) {
    Pipe unshared = make_pipe();
    Pipe mapped = make_pipe();
    const Identity identity = choose_identity();
    const pid_t judge = ::getpid();
    if (::fork() == 0) {
        unshared.writer.reset();
        std::ignore = read_line(unshared.reader);
        map_identity(judge, identity);
        ::_exit(0);
    }
    must(::unshare(CLONE_NEWUSER), "create a user namespace");
    unshared.writer.reset();
    mapped.writer.reset();
    std::ignore = read_line(mapped.reader);
    write_text("/proc/sys/user/max_user_namespaces", "0");

    const std::vector<Check> checks = diagnose({});
    std::cerr << checks.at(0).detail;
    try {
        Slot slot{{}};
        std::ignore = slot.run(probe({"change", witness}));
    } catch (const Failure&) {
        ::_exit(checks.at(0).ok ? 1 : 0);
    }
    ::_exit(1);
}

TEST_F(Diagnosis, WithoutUserNamespacesNothingRunsAndTheRemedyIsGiven) {
    EXPECT_EXIT(judge_without_user_namespaces(folder / "witness"), testing::ExitedWithCode(0),
                "cannot create a user namespace.*sysctl user.max_user_namespaces");
    EXPECT_FALSE(std::filesystem::exists(folder / "witness"));
}

}  // namespace
}  // namespace gavel::sandbox
