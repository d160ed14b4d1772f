#include "sandbox/helper/census.hpp"

#include <fmt/core.h>
#include <linux/kcmp.h>
#include <sys/syscall.h>

#include <algorithm>
#include <ctime>
#include <string>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

std::vector<pid_t> numbered_entries(const std::filesystem::path& folder) {
    std::vector<pid_t> numbers;
    std::error_code gone;
    for (std::filesystem::directory_iterator entry{folder, gone}, end; !gone && entry != end; entry.increment(gone)) {
        // Process 1 is the supervisor.
        if (const auto number = leading_number(entry->path().filename().native()); number > 1) {
            numbers.push_back(static_cast<pid_t>(number));
        }
    }
    return numbers;
}

std::string thread_file(pid_t process, pid_t thread, const char* name) {
    return read_text(fmt::format("/proc/{}/task/{}/{}", process, thread, name));
}

std::chrono::microseconds process_time(pid_t pid) {
    clockid_t clock{};
    timespec time{};
    if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
        return {};
    }
    return std::chrono::seconds{time.tv_sec} + std::chrono::microseconds{time.tv_nsec / 1000};
}

Process examine_process(pid_t pid) {
    // Fields of stat, counted from the one after the name, which may itself hold anything.
    constexpr std::size_t state = 0;
    constexpr std::size_t children_user_ticks = 13;
    constexpr std::size_t children_system_ticks = 14;
    constexpr std::size_t address_space = 20;
    static const std::chrono::microseconds tick{1'000'000 / ::sysconf(_SC_CLK_TCK)};

    Process process{.pid = pid, .own_time = process_time(pid)};
    for (const pid_t thread : numbered_entries(fmt::format("/proc/{}/task", pid))) {
        const std::string stat = thread_file(pid, thread, "stat");
        const auto fields = split(std::string_view{stat}.substr(std::min(stat.rfind(')') + 2, stat.size())), ' ');
        if (fields.size() <= address_space) {
            continue;
        }
        process.children_time =
            tick * (leading_number(fields[children_user_ticks]) + leading_number(fields[children_system_ticks]));
        if (fields[address_space] != "0") {
            process.thread = thread;
            process.runnable = fields[state] == "R";
        }
        if (process.runnable) {
            break;
        }
    }
    const std::string status = thread_file(pid, process.thread, "status");
    process.private_memory =
        kib(keyed_number(status, "RssAnon:") + keyed_number(status, "VmSwap:") + keyed_number(status, "VmPTE:"));
    process.mapped_files = kib(keyed_number(status, "RssFile:") + keyed_number(status, "RssShmem:"));
    return process;
}

// Nothing for a process that has the same memory as an earlier one.
std::vector<ByteSize> memory_shares(const std::vector<Process>& processes) {
    std::vector<ByteSize> sizes(processes.size());
    for (auto process = processes.begin(); process != processes.end(); ++process) {
        const auto same_memory = [&](const Process& other) {
            return ::syscall(SYS_kcmp, process->thread, other.thread, KCMP_VM, 0, 0) == 0;
        };
        // Asked first: a child that stops sharing meanwhile is then read with its new memory.
        if (std::none_of(processes.begin(), process, same_memory)) {
            const std::string shares = thread_file(process->pid, process->thread, "smaps_rollup");
            const std::string status = thread_file(process->pid, process->thread, "status");
            sizes[process - processes.begin()] = kib(keyed_number(shares, "Pss_Anon:") +
                                                     keyed_number(shares, "SwapPss:") + keyed_number(status, "VmPTE:"));
        }
    }
    return sizes;
}

}  // namespace

std::vector<Process> take_census() {
    std::vector<Process> processes;
    for (const pid_t pid : numbered_entries("/proc")) {
        processes.push_back(examine_process(pid));
    }
    return processes;
}

// A process's share of a page changes as others fork or end, so one round of readings can count a page twice. The
// smaller of two readings is no more than the share at the moment between the rounds.
ByteSize joint_memory(const std::vector<Process>& processes) {
    const std::vector<ByteSize> before = memory_shares(processes);
    const std::vector<ByteSize> after = memory_shares(processes);
    ByteSize total;
    for (std::size_t i = 0; i < processes.size(); ++i) {
        total = total + std::min(before[i], after[i]);
    }
    return total;
}

}  // namespace gavel::sandbox
