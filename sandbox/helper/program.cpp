#include "sandbox/helper/program.hpp"

#include <linux/sched.h>
#include <linux/seccomp.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

constexpr rlim_t open_files = 256;

struct StartFailure {
    const char* step;  // A literal, so it has the same address in the parent.
    int error;
};

struct ResourceLimit {
    int resource;
    rlim_t value;
};

// All that the child needs, made beforehand.
struct Launch {
    const char* path;
    std::vector<const char*> arguments;
    std::vector<const char*> environment;
    std::vector<ResourceLimit> limits;
    const Streams& streams;
    const Cgroup& cgroup;
    sock_fprog filter;
    Identity identity;
    bool ignore_sigpipe;
    int failures;
};

std::vector<const char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<const char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](const std::string& text) { return text.c_str(); });
    return pointers;
}

std::vector<std::string> with_default_variables(std::vector<std::string> environment) {
    for (const std::string_view fallback : {"PATH=/usr/bin", "HOME=/box", "TMPDIR=/tmp", "LANG=C.UTF-8"}) {
        const std::string_view name = fallback.substr(0, fallback.find('=') + 1);
        if (std::ranges::none_of(environment, [&](const std::string& given) { return given.starts_with(name); })) {
            environment.emplace_back(fallback);
        }
    }
    return environment;
}

std::vector<ResourceLimit> resource_limits(const Limits& limits, Identity identity) {
    // Runaway recursion meets the memory limit before the end of the stack. Every thread reserves a stack of this
    // size too, and the kernel refuses a reservation larger than the machine.
    static const rlim_t machine = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
    const rlim_t stack =
        std::min(memory_ceiling(limits.memory).bytes + mib(64).bytes, machine / 4 * 3) & ~rlim_t{0xffff};
    // The kernel counts a user's processes in each user namespace apart. The helper and the supervisor may be two.
    const rlim_t processes = std::max(limits.processes, 1) + (identity == Identity::judge ? 2 : 0);
    return {{RLIMIT_STACK, stack},
            {RLIMIT_NPROC, processes},
            {RLIMIT_FSIZE, limits.scratch.bytes},
            {RLIMIT_NOFILE, open_files},
            {RLIMIT_SIGPENDING, 1024},
            // At 1, unlike 0, the kernel does not even pipe a dump to the host's crash handler.
            {RLIMIT_CORE, 1}};
}

[[noreturn]] void become_command(const Launch& launch) noexcept {
    const auto step = [&](long result, const char* name) {
        if (result < 0) {
            const StartFailure failure{name, errno};
            ::_exit(::write(launch.failures, &failure, sizeof failure) < 0 ? 126 : 127);
        }
    };
    for (const Fd& tasks : launch.cgroup.task_files()) {
        step(::write(tasks.get(), "0", 1), "join the cgroup for");
    }
    // A signal to its process group would cross the PID namespace.
    step(::setpgid(0, 0), "create a process group for");
    for (int target = 0; const Fd& stream : launch.streams) {
        step(::dup2(stream.get(), target++), "redirect the streams of");
    }
    step(::close_range(3, ~0U, CLOSE_RANGE_CLOEXEC), "close descriptors for");
    for (const auto& [resource, value] : launch.limits) {
        rlimit limit{};
        step(::getrlimit(resource, &limit), "read the limits of");
        limit.rlim_cur = std::min(value, limit.rlim_max);
        // Programs ask for an endless stack before deep recursion, and may have it: it counts as memory.
        limit.rlim_max = resource == RLIMIT_STACK ? limit.rlim_max : limit.rlim_cur;
        step(::setrlimit(resource, &limit), "set the limits of");
    }
    if (launch.identity == Identity::nobody) {
        step(::syscall(SYS_setgroups, 0, nullptr), "drop the groups of");
        step(::syscall(SYS_setresgid, sandbox_id, sandbox_id, sandbox_id), "set the group of");
        step(::syscall(SYS_setresuid, sandbox_id, sandbox_id, sandbox_id), "set the user of");
    }
    ::signal(SIGPIPE, launch.ignore_sigpipe ? SIG_IGN : SIG_DFL);
    sigset_t none;
    ::sigemptyset(&none);
    step(::sigprocmask(SIG_SETMASK, &none, nullptr), "unblock the signals of");
    step(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &launch.filter), "filter the system calls of");
    // It is not root in its namespace, so exec takes away every capability.
    step(::execve(launch.path, const_cast<char* const*>(launch.arguments.data()),
                  const_cast<char* const*>(launch.environment.data())),
         "execute");
    ::_exit(127);
}

// Not vfork: the kernel would count the helper's whole image into the peak memory of the command.
pid_t fork_into(const Cgroup& cgroup) {
    if (cgroup.clone_target() < 0) {
        return ::_Fork();
    }
    clone_args arguments{.flags = CLONE_INTO_CGROUP,
                         .exit_signal = SIGCHLD,
                         .cgroup = static_cast<std::uint64_t>(cgroup.clone_target())};
    return static_cast<pid_t>(::syscall(SYS_clone3, &arguments, sizeof arguments));
}

}  // namespace

ByteSize memory_ceiling(ByteSize limit) {
    return limit + mib(8) + ByteSize{limit.bytes / 256};
}

Program::Program(const Job& job, Streams streams, Identity identity, const Cgroup& cgroup, const Filter& filter)
    : path_{job.command.front().find('/') == std::string::npos ? "/usr/bin/" + job.command.front()
                                                               : job.command.front()} {
    const std::vector<std::string> environment = with_default_variables(job.environment);
    Pipe failures = make_pipe();
    const Launch launch{
        .path = path_.c_str(),
        .arguments = c_strings(job.command),
        .environment = c_strings(environment),
        .limits = resource_limits(job.limits, identity),
        .streams = streams,
        .cgroup = cgroup,
        .filter = {static_cast<unsigned short>(filter.size()), const_cast<sock_filter*>(filter.data())},
        .identity = identity,
        .ignore_sigpipe = job.ignore_sigpipe,
        .failures = failures.writer.get(),
    };
    pid_ = must(fork_into(cgroup), "fork for", path_);
    if (pid_ == 0) {
        become_command(launch);
    }
    failures_ = std::move(failures.reader);
    streams = {};
}

void Program::confirm_started() const {
    if (StartFailure failure{}; ::read(failures_.get(), &failure, sizeof failure) == sizeof failure) {
        errno = failure.error;
        fail(failure.step, path_);
    }
}

}  // namespace gavel::sandbox
