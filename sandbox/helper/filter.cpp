#include "sandbox/helper/filter.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "sandbox/slot.hpp"
#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

// Left out on purpose, beside all that needs privilege:
// - sockets, io_uring, keyrings, inotify, System V and POSIX IPC: they reach other runs or outlive this one;
// - ptrace, process_vm_*, pidfd_*: they act on other processes;
// - memfd_create, splice, vmsplice, sendmsg: they hold memory outside any process;
// - priorities and affinities: a run could starve itself to earn a rerun;
// - clone3: its flags are out of a filter's sight. The C library falls back to clone.
constexpr std::string_view allowed_calls =
    // Descriptors
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range "
    "close close_range dup dup2 dup3 pipe pipe2 eventfd eventfd2 poll ppoll select pselect6 epoll_create "
    "epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 sendto recvfrom shutdown getsockname getsockopt "
    // Files
    "open openat creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
    "readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat "
    "renameat2 link linkat symlink symlinkat mknod mknodat chmod fchmod fchmodat chown fchown lchown fchownat umask "
    "truncate ftruncate fallocate fsync fdatasync utime utimes utimensat getxattr lgetxattr fgetxattr "
    // Memory
    "brk munmap mremap mprotect madvise msync membarrier "
    // Processes and threads
    "fork vfork execve execveat exit exit_group wait4 waitid arch_prctl set_tid_address set_robust_list rseq futex "
    "futex_waitv sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min "
    "sched_get_priority_max getpriority getcpu getpid getppid gettid getpgid getpgrp getsid setpgid setsid getuid "
    "geteuid getresuid getgid getegid getresgid getgroups setresuid setresgid getrlimit setrlimit getrusage "
    // Signals
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait rt_sigqueueinfo "
    "rt_tgsigqueueinfo sigaltstack signalfd signalfd4 kill tkill tgkill pause restart_syscall "
    // Time and the machine
    "time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep alarm getitimer setitimer "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime "
    "timerfd_gettime uname sysinfo getrandom";

// What the helper and the supervisor need beyond those, from the first job on. A run's own filter refuses them.
constexpr std::string_view helper_calls =
    "fsopen fsconfig fsmount open_tree move_mount mount_setattr mount setns unshare clone3 setgroups seccomp "
    "sendmsg recvmsg openat2 kcmp";

constexpr std::uint32_t allow = SCMP_ACT_ALLOW;
constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(ENOSYS);
// A lock on a file that two runs see is a channel between them. The JVM complains on standard output when a lock is
// refused, so locking succeeds and does nothing. So does setting a thread's priority, without which Mono aborts.
constexpr std::uint32_t pretend = SCMP_ACT_ERRNO(0);

class Rules {
public:
    explicit Rules(std::uint32_t otherwise) : context_{::seccomp_init(otherwise), ::seccomp_release} {
        if (!context_) {
            throw Failure{"cannot create a system call filter"};
        }
        expect(::seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
        expect(::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2));  // A binary tree.
    }

    void add(std::uint32_t action, std::string_view call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        const int number = ::seccomp_syscall_resolve_name(std::string{call}.c_str());
        if (number >= 0) {  // Not every architecture has every call.
            expect(::seccomp_rule_add_array(context_.get(), action, number, static_cast<unsigned>(conditions.size()),
                                            conditions.begin()));
        }
    }

    void add_each(std::uint32_t action, std::string_view calls) {
        for (const std::string_view call : split(calls, ' ')) {
            add(action, call);
        }
    }

    void add_for(std::uint32_t action, std::string_view call, unsigned argument, std::initializer_list<int> values) {
        for (const int value : values) {
            add(action, call, {{argument, SCMP_CMP_EQ, static_cast<scmp_datum_t>(value), 0}});
        }
    }

    // Also sets no_new_privs, which every descendant keeps.
    void load() const { expect(::seccomp_load(context_.get())); }

    [[nodiscard]] Filter compile() const {
        const Fd file{must(::memfd_create("filter", MFD_CLOEXEC), "create a file for the system call filter")};
        expect(::seccomp_export_bpf(context_.get(), file.get()));
        const std::string bytes = read_text(file);
        Filter filter(bytes.size() / sizeof(sock_filter));
        std::memcpy(filter.data(), bytes.data(), filter.size() * sizeof(sock_filter));
        return filter;
    }

private:
    static void expect(int result) {
        errno = -result;
        must(result, "build the system call filter");
    }

    std::unique_ptr<void, void (*)(void*)> context_;
};

scmp_arg_cmp without_flags(unsigned argument, scmp_datum_t flags) {
    return {argument, SCMP_CMP_MASKED_EQ, flags, 0};
}

// For the supervisor of a run whose input is typed.
void add_listening(Rules& rules, std::uint32_t action) {
    for (const scmp_datum_t request : {SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND}) {
        rules.add(action, "ioctl", {{1, SCMP_CMP_EQ, request, 0}});
    }
}

Filter compile_run_filter() {
    Rules rules{allow};
    add_listening(rules, refuse);
    rules.add_each(refuse, helper_calls);
    rules.add(refuse, "clone", {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWPID, CLONE_NEWPID}});
    rules.add(pretend, "flock");
    return rules.compile();
}

}  // namespace

Filter compile_input_filter() {
    constexpr scmp_datum_t no_timeout = 0xffff'ffff;
    Rules rules{allow};
    for (const std::string_view call : {"read", "readv"}) {
        rules.add_for(SCMP_ACT_NOTIFY, call, 0, {STDIN_FILENO});
    }
    for (const std::string_view call : {"epoll_wait", "epoll_pwait"}) {
        rules.add(SCMP_ACT_NOTIFY, call, {{3, SCMP_CMP_MASKED_EQ, no_timeout, no_timeout}});
    }
    return rules.compile();
}

Filter confine_helper(bool memory_is_sampled) {
    Filter run_filter = compile_run_filter();
    Rules rules{refuse};
    rules.add_each(allow, allowed_calls);
    rules.add_each(allow, helper_calls);
    add_listening(rules, allow);
    rules.add(allow, "flock");
    rules.add(
        allow, "clone",
        {without_flags(0, CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP)});
    if (memory_is_sampled) {
        rules.add(allow, "mmap", {without_flags(3, MAP_SHARED)});
        rules.add(allow, "mmap", {without_flags(3, MAP_ANONYMOUS)});
    } else {
        rules.add(allow, "mmap");
    }
    rules.add_for(allow, "prlimit64", 0, {0});  // Its own limits, not the supervisor's.
    rules.add_for(allow, "socketpair", 0, {AF_UNIX});
    rules.add_for(allow, "ioctl", 1, {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX});
    rules.add_for(allow, "prctl", 0, {PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG, PR_GET_DUMPABLE});
    rules.add_for(allow, "fcntl", 1, {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETPIPE_SZ});
    rules.add_for(pretend, "fcntl", 1, {F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW});
    rules.add(pretend, "sched_setscheduler");
    rules.load();
    return run_filter;
}

}  // namespace gavel::sandbox
