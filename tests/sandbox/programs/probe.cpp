// probe ACTION [ARGUMENT...]: what an untrusted program might do. Every action but `spin`, `print` and `sleep` is
// bounded, and each aims only at what the test names.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string_view>

namespace {

constexpr long mebibyte = 1L << 20;
constexpr long page = 4096;

char** arguments;
char large_array[512 * mebibyte];
char buffer[64 << 10];

long number(int index) {
    return std::strtol(arguments[index], nullptr, 10);
}

void report(const char* what, long result) {
    std::printf("%s %s\n", what, result < 0 ? strerrorname_np(errno) : "ok");
}

void touch(char* memory, long mebibytes, long stride = page) {
    for (long at = 0; at < mebibytes * mebibyte; at += stride) {
        static_cast<volatile char*>(memory)[at] = 1;
    }
}

char* map(long mebibytes, int flags = MAP_PRIVATE | MAP_ANONYMOUS, int file = -1) {
    void* memory = mmap(nullptr, mebibytes * mebibyte, PROT_READ | PROT_WRITE, flags, file, 0);
    if (memory == MAP_FAILED) {
        std::exit(3);
    }
    return static_cast<char*>(memory);
}

void burn(long milliseconds) {
    for (timespec used{}; used.tv_sec * 1000 + used.tv_nsec / 1'000'000 < milliseconds;) {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    }
}

void sleep_for_ever() {
    for (;;) {
        pause();
    }
}

long recurse(long depth) {
    volatile char frame[400];
    frame[0] = 1;
    return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

void in_children(long count, void (*action)()) {
    for (long i = 0; i < count; ++i) {
        if (fork() == 0) {
            action();
            _exit(0);
        }
    }
}

void wait_for_children() {
    while (wait(nullptr) > 0) {
    }
}

pthread_t start_thread(void (*action)()) {
    const auto start = [](void* function) -> void* {
        reinterpret_cast<void (*)()>(function)();
        return nullptr;
    };
    pthread_t thread{};
    if (pthread_create(&thread, nullptr, start, reinterpret_cast<void*>(action)) != 0) {
        std::exit(4);
    }
    return thread;
}

void copy_to_output(int file) {
    for (long count = 0; (count = read(file, buffer, sizeof buffer)) > 0;) {
        std::fwrite(buffer, 1, count, stdout);
    }
}

void hold_memory() {
    touch(map(number(0)), number(0));
    sleep_for_ever();
}

void change_each_path() {
    for (char** path = arguments; *path != nullptr; ++path) {
        const int file = open(*path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
        if ((file >= 0 && write(file, "changed", 7) == 7) || chmod(*path, 0777) == 0 || unlink(*path) == 0) {
            std::printf("%s\n", *path);
        }
    }
}

void try_channels() {
    constexpr long process_keyring = -2;
    report("vsock", socket(AF_VSOCK, SOCK_STREAM, 0));
    report("unix", socket(AF_UNIX, SOCK_STREAM, 0));
    report("netlink", socket(AF_NETLINK, SOCK_RAW, 0));
    report("io_uring", syscall(SYS_io_uring_setup, 1, buffer));
    report("add_key", syscall(SYS_add_key, "user", "note", "x", 1, process_keyring));
    report("keyctl", syscall(SYS_keyctl, 0, process_keyring, 1));
    report("shmget", shmget(IPC_PRIVATE, page, 0600));
    report("msgget", syscall(SYS_msgget, IPC_PRIVATE, 0600));
    report("semget", syscall(SYS_semget, IPC_PRIVATE, 1, 0600));
    report("mq_open", syscall(SYS_mq_open, "note", O_RDONLY, 0, nullptr));
    report("inotify", syscall(SYS_inotify_init1, 0));
    report("memfd", memfd_create("note", 0));
    report("lease", fcntl(open("/in/probe", O_RDONLY), F_SETLEASE, F_RDLCK));
    report("notify", fcntl(open("/in", O_RDONLY), F_NOTIFY, DN_ACCESS));
    report("unshare", unshare(CLONE_NEWUSER));
    const long child = syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0);
    if (child == 0) {
        _exit(0);
    }
    report("clone", child);
}

// The arguments are nonsense, so a call that the filter lets through fails with another error.
void try_helper_calls() {
    for (const long call :
         {SYS_fsopen, SYS_fsconfig, SYS_fsmount, SYS_open_tree, SYS_move_mount, SYS_mount_setattr, SYS_mount, SYS_setns,
          SYS_unshare, SYS_clone3, SYS_setgroups, SYS_seccomp, SYS_sendmsg, SYS_recvmsg, SYS_openat2, SYS_kcmp}) {
        report("call", syscall(call, -1, -1, -1, -1, -1));
    }
    report("clone", syscall(SYS_clone, CLONE_NEWPID | CLONE_THREAD, 0, 0, 0, 0));
}

struct Action {
    std::string_view name;
    void (*perform)();
};

const Action actions[] = {
    {"exit", [] { std::exit(static_cast<int>(number(0))); }},
    {"abort", [] { std::abort(); }},
    {"sleep", sleep_for_ever},
    {"cat", [] { copy_to_output(STDIN_FILENO); }},
    {"system",
     [] {
         touch(map(number(0)), number(0));
         std::printf("%d\n", WEXITSTATUS(std::system(arguments[1])));
     }},
    {"print",  // DESCRIPTOR BLOCKS, of 64 KiB; a negative count never ends.
     [] {
         std::memset(buffer, 'x', sizeof buffer);
         for (long block = 0; block != number(1); ++block) {
             if (write(static_cast<int>(number(0)), buffer, sizeof buffer) < 0) {
                 std::exit(errno);
             }
         }
     }},

    // CPU time
    {"spin", [] { burn(1L << 40); }},
    {"burn-in-threads",
     [] {
         const auto work = [] { burn(number(0)); };
         for (const pthread_t thread : {start_thread(work), start_thread(work), start_thread(work)}) {
             pthread_join(thread, nullptr);
         }
     }},
    {"burn-in-children",  // MILLISECONDS waited|unwaited|ignored
     [] {
         const std::string_view care = arguments[1];
         std::signal(SIGCHLD, care == "ignored" ? SIG_IGN : SIG_DFL);
         int ends[2];
         if (pipe(ends) == 0) {
             in_children(3, [] { burn(number(0)); });
             close(ends[1]);
             copy_to_output(ends[0]);
         }
         if (care == "waited") {
             wait_for_children();
         }
     }},

    // Memory
    {"touch-array", [] { touch(large_array, number(0)); }},
    {"graze-array", [] { touch(large_array, 512, 2 * mebibyte); }},
    {"touch-heap", [] { touch(map(number(0)), number(0)); }},
    {"touch-shared", [] { touch(map(number(0), MAP_SHARED | MAP_ANONYMOUS), number(0)); }},
    {"recurse", [] { std::printf("%ld\n", recurse(number(0))); }},
    {"hold-in-children",
     [] {
         in_children(4, hold_memory);
         wait_for_children();
     }},
    {"hold-in-last-thread",
     [] {
         start_thread(hold_memory);
         syscall(SYS_exit, 0);
     }},
    {"share-with-children",
     [] {
         touch(map(number(0)), number(0));
         in_children(3, [] { usleep(150'000); });
         wait_for_children();
     }},
    {"stream-input",
     [] {
         long total = 0;
         for (long count = 0; (count = read(STDIN_FILENO, buffer, sizeof buffer)) > 0;) {
             total += count;
         }
         std::printf("%ld\n", total);
     }},
    {"map-input",
     [] {
         const char* input = map(number(0), MAP_PRIVATE, STDIN_FILENO);
         std::printf("%d\n", std::memchr(input, '!', number(0) * mebibyte) == nullptr);
     }},

    // Containment
    {"read",
     [] {
         for (char** path = arguments; *path != nullptr; ++path) {
             copy_to_output(open(*path, O_RDONLY | O_NONBLOCK));
         }
     }},
    {"list",
     [] {
         for (char** path = arguments; *path != nullptr; ++path) {
             DIR* folder = opendir(*path);
             for (const dirent* entry = nullptr; folder != nullptr && (entry = readdir(folder)) != nullptr;) {
                 if (entry->d_name[0] != '.') {
                     std::printf("%s\n", entry->d_name);
                 }
             }
         }
     }},
    {"descriptors",
     [] {
         for (int descriptor = 0; descriptor < 1024; ++descriptor) {
             if (fcntl(descriptor, F_GETFD) >= 0) {
                 std::printf("%d ", descriptor);
             }
         }
     }},
    {"change", change_each_path},
    {"change-input",
     [] {
         report("write", write(STDIN_FILENO, "changed", 7));
         report("truncate", ftruncate(STDIN_FILENO, 0));
         report("chmod", fchmod(STDIN_FILENO, 0666));
         report("reopen", open("/proc/self/fd/0", O_WRONLY | O_TRUNC));
     }},
    {"fill",  // FILES BLOCKS: prints how many of each were written.
     [] {
         long files = 0;
         long blocks = 0;
         for (char name[32]; files < number(0); ++files) {
             std::snprintf(name, sizeof name, "%s/%ld", files % 2 == 0 ? "/box" : "/tmp", files);
             const int file = creat(name, 0644);
             if (file < 0) {
                 break;
             }
             for (long block = 0; block < number(1) && write(file, buffer, sizeof buffer) > 0; ++block) {
                 ++blocks;
             }
             close(file);
         }
         std::printf("%ld %ld\n", files, blocks);
     }},
    {"plant",  // Leaves odd things where a compiler's output is expected.
     [] {
         report("link", symlink(arguments[0], "link"));
         report("pipe", mkfifo("pipe", 0644));
         report("folder", mkdir("folder", 0755));
         report("detour", symlink("/in", "detour"));
         std::signal(SIGXFSZ, SIG_IGN);
         report("sparse", ftruncate(creat("sparse", 04755), 1024 * mebibyte));
     }},
    {"connect",
     [] {
         const sockaddr_in address{AF_INET, htons(static_cast<in_port_t>(number(0))), {htonl(INADDR_LOOPBACK)}, {}};
         const int connection = socket(AF_INET, SOCK_STREAM, 0);
         report("connect",
                connection < 0 ? -1 : connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address));
     }},
    {"disturb",
     [] {
         const auto victim = static_cast<pid_t>(number(0));
         const rlimit none{};
         report("kill", kill(victim, SIGKILL));
         report("trace", ptrace(PTRACE_SEIZE, victim, 0, 0));
         report("limit", prlimit(victim, RLIMIT_NOFILE, &none, nullptr));
     }},
    {"signal-group",
     [] {
         if (kill(0, SIGSTOP) != 0) {
             std::exit(5);
         }
     }},
    {"channels", try_channels},
    {"helper-calls", try_helper_calls},
    {"lock",
     [] {
         const int file = open(arguments[0], O_RDONLY);
         struct flock whole{};
         whole.l_type = F_RDLCK;
         report("flock", flock(file, LOCK_EX | LOCK_NB));
         report("fcntl", fcntl(file, F_SETLK, &whole));
         report("ofd", fcntl(file, F_OFD_SETLK, &whole));
         sleep_for_ever();
     }},
    {"daemon",
     [] {
         in_children(1, [] {
             setsid();
             in_children(1, [] { sleep(600); });
         });
         wait_for_children();
     }},
    {"flood",  // Prints how many children it could start, of 500.
     [] {
         int started = 0;
         for (pid_t child = 0; started < 500 && (child = fork()) >= 0; ++started) {
             if (child == 0) {
                 sleep_for_ever();
             }
         }
         std::printf("%d\n", started);
         if (arguments[0] != nullptr) {
             sleep_for_ever();
         }
     }},
    {"fork-tree",  // At most 512 processes, all busy.
     [] {
         for (int generation = 0; generation < 9; ++generation) {
             static_cast<void>(fork() < 0);
         }
         burn(1L << 40);
     }},
#ifdef __x86_64__
    {"foreign-call",
     [] {
         long call = 20;  // getpid on i386
         asm volatile("int $0x80" : "+a"(call));
     }},
#endif
};

}  // namespace

int main(int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    // As the wrapper of a compiler, it is given that compiler's command after its own arguments.
    for (int index = 2; index < argc; ++index) {
        if (std::string_view{argv[index]} == "--") {
            argv[index] = nullptr;
        }
    }
    arguments = argv + 2;
    for (const Action& action : actions) {
        if (argc > 1 && action.name == argv[1]) {
            action.perform();
            return 0;
        }
    }
    return 99;
}
