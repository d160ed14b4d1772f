// The helper process of a slot: prepares what its runs share, then gives each job a supervisor.
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstddef>
#include <exception>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "sandbox/helper/mounts.hpp"
#include "sandbox/helper/program.hpp"
#include "sandbox/helper/supervisor.hpp"
#include "sandbox/slot.hpp"
#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

// Runs inherit all this, so none of it may depend on how the judge was started.
void reset_process_state() {
    ::prctl(PR_SET_NAME, "gavel-sandbox");
    ::setpgid(0, 0);  // Ctrl-C is for the judge, which then hangs up.
    ::umask(022);
    for (int signal = 1; signal < NSIG; ++signal) {
        ::signal(signal, SIG_DFL);
    }
    for (const int resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU}) {
        if (rlimit limit{}; ::getrlimit(resource, &limit) == 0) {
            limit.rlim_cur = limit.rlim_max;
            ::setrlimit(resource, &limit);
        }
    }
    // With huge pages, one byte touched in a large array would count as two megabytes.
    ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    // A host that is out of memory should kill a run, not the judge.
    std::ignore = try_write("/proc/self/oom_score_adj", "1000");
}

void isolate_from_host() {
    must(::unshare(CLONE_NEWNS), "create a mount namespace");
    must(::mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr), "keep mounts from the host");
    // Once is enough for these: the filter lets no run leave anything in them.
    must(::unshare(CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS), "create the network, IPC and UTS namespaces");
    constexpr std::string_view host_name = "sandbox";
    must(::sethostname(host_name.data(), host_name.size()), "set the host name");
}

Fd child_signals() {
    sigset_t signals;
    ::sigemptyset(&signals);
    ::sigaddset(&signals, SIGCHLD);
    must(::sigprocmask(SIG_SETMASK, &signals, nullptr), "block SIGCHLD");
    return Fd{must(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "watch for SIGCHLD")};
}

// Runs the function as the first process of a new PID namespace. That process borrows this one's memory and
// descriptors while this one sleeps, so it costs no copy and may allocate. False if it was killed, which leaves
// the memory in no known state.
template <typename Function>
bool run_as_init(Function function) {
    alignas(16) static std::array<std::byte, 256 << 10> stack;
    const auto start = [](void* argument) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        (*static_cast<Function*>(argument))();
        return 0;
    };
    constexpr int flags = CLONE_NEWPID | CLONE_VM | CLONE_FILES | CLONE_VFORK | SIGCHLD;
    const pid_t init = must(::clone(start, stack.data() + stack.size(), flags, &function), "create a PID namespace");
    int status = 0;
    return ::waitpid(init, &status, 0) == init && status == 0;
}

// Containers often allow all else. Finding out now puts the remedy in the message.
void mount_proc_once() {
    if (!run_as_init([]() noexcept {
            try {
                std::ignore = new_process_view();
            } catch (const Failure&) {
                ::_exit(1);
            }
        })) {
        throw Failure{"cannot mount a new /proc"};
    }
}

void serve_jobs(const Workplace& workplace, const CgroupHome& home) {
    std::optional<Cgroup> cgroup;
    std::vector<Fd> descriptors;
    while (const auto job = workplace.channel.receive<Job>(&descriptors)) {
        if (job->command.empty()) {
            continue;
        }
        // Lowering the limit of the old one would push the compilers out of the page cache.
        if (const ByteSize ceiling = memory_ceiling(job->limits.memory);
            !cgroup || cgroup->memory_ceiling() != ceiling) {
            cgroup.emplace(home, ceiling);
        }
        bool reusable = false;
        // The supervisor reports before it ends, so the judge does not wait for the namespaces to be torn down.
        const bool survived = run_as_init([&]() noexcept {
            try {
                const Supervised run = supervise(workplace, *cgroup, *job, std::exchange(descriptors, {}));
                workplace.channel.send(run.report, run.products);
                reusable = !run.left_files;
            } catch (const std::exception& error) {
                workplace.channel.send(Report{.failure = error.what()});
            }
        });
        if (!survived) {
            ::_exit(1);
        }
        if (!reusable) {
            cgroup.reset();
        }
    }
}

void prepare_and_serve(Channel& channel) {
    reset_process_state();
    must(::unshare(CLONE_NEWUSER), "create a user namespace");
    channel.send(Report{});
    const auto preparation = channel.receive<Preparation>();
    if (!preparation) {
        return;
    }
    isolate_from_host();
    remove_stale_cgroups(preparation->cgroups);
    Workplace workplace{
        .channel = channel,
        .identity = preparation->identity,
        .root = Root{*preparation},
        .child_signals = child_signals(),
        .helper = Fd{static_cast<int>(must(::syscall(SYS_pidfd_open, ::getpid(), 0), "watch the helper"))},
    };
    must(::prctl(PR_SET_DUMPABLE, 0), "close the helper to inspection");
    workplace.filter = confine_helper(preparation->cgroups.memory.empty());
    mount_proc_once();
    channel.send(Report{});
    serve_jobs(workplace, preparation->cgroups);
}

}  // namespace
}  // namespace gavel::sandbox

int main() {
    using namespace gavel::sandbox;
    // Descriptor 0 stays open, so that no other lands on a standard stream.
    Channel channel{gavel::Fd{::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)}};
    try {
        prepare_and_serve(channel);
        return 0;
    } catch (const std::exception& error) {
        channel.send(Report{.failure = error.what()});
        return 1;
    }
}
