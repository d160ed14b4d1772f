#include "sandbox/helper/meter.hpp"

#include <sys/statfs.h>

#include <algorithm>
#include <string>

#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

std::chrono::microseconds as_duration(timeval time) {
    return std::chrono::seconds{time.tv_sec} + std::chrono::microseconds{time.tv_usec};
}

ByteSize reduced(ByteSize size, ByteSize by) {
    return {size.bytes - std::min(size, by).bytes};
}

}  // namespace

ByteSize scratch_in_use() {
    struct statfs space{};
    must(::statfs(std::string{scratch_directory}.c_str(), &space), "measure", scratch_directory);
    return {(space.f_blocks - space.f_bfree) * space.f_bsize};
}

Meter::Meter(const Job& job, const Cgroup& cgroup)
    : job_{job},
      cgroup_{cgroup},
      cgroup_time_before_{cgroup.cpu_time().value_or(std::chrono::microseconds{})},
      events_before_{cgroup.memory_events()} {}

void Meter::sample() {
    const std::vector<Process> processes = take_census();
    const auto now = std::chrono::steady_clock::now();
    if (std::ranges::any_of(processes, &Process::runnable)) {
        awake_ += now - sampled_at_;
    }
    sampled_at_ = now;
    measure_cpu_time(processes);
    measure_memory(processes);
    notice_kills();
}

void Meter::count_ended(const rusage& usage) {
    ended_time_ += as_duration(usage.ru_utime) + as_duration(usage.ru_stime);
    peak_resident_ = std::max(peak_resident_, kib(usage.ru_maxrss));
}

void Meter::finish() {
    measure_cpu_time({});
    notice_kills();
    // The kernel's high-water mark catches a peak between samples, but includes mapped files. Those seen in a sample
    // come off. The input may have been mapped unseen, so it is never what puts a run over the limit.
    ByteSize resident = reduced(peak_resident_, peak_mapped_files_);
    if (reduced(resident, job_.input_size) <= job_.limits.memory) {
        resident = std::min(resident, job_.limits.memory);
    }
    peak_memory_ = std::max({peak_memory_, resident, scratch_in_use()});
}

void Meter::measure_cpu_time(const std::vector<Process>& processes) {
    if (const auto total = cgroup_.cpu_time()) {
        cpu_time_ = *total - cgroup_time_before_;
        return;
    }
    // Two lower bounds. The kernel's books miss the children of a process that ignores SIGCHLD; the samples miss
    // the last moments of every process.
    std::chrono::microseconds booked = ended_time_;
    for (const Process& process : processes) {
        booked += process.own_time + process.children_time;
        seen_time_[process.pid] = std::max(seen_time_[process.pid], process.own_time);
    }
    std::chrono::microseconds seen{};
    for (const auto& [pid, time] : seen_time_) {
        seen += time;
    }
    cpu_time_ = std::max({cpu_time_, booked, seen});
}

void Meter::measure_memory(const std::vector<Process>& processes) {
    ByteSize sum;
    ByteSize largest;
    ByteSize mapped;
    for (const Process& process : processes) {
        sum = sum + process.private_memory;
        largest = std::max(largest, process.private_memory);
        mapped = mapped + process.mapped_files;
        peak_mapped_files_ = std::max(peak_mapped_files_, process.mapped_files);
    }
    const ByteSize files = scratch_in_use();
    if (const auto in_use = cgroup_.memory_in_use()) {
        // The cgroup's figure lags by a few pages for each CPU, which may be those of the run before.
        peak_memory_ = std::max(peak_memory_, std::clamp(*in_use, largest, sum + mapped + files));
        return;
    }
    // Finding out what processes share walks their page tables, so it is done only when it can matter.
    if (sum + files > peak_memory_ && reduced(sum, largest) > mib(4)) {
        sum = std::max(largest, joint_memory(processes));
    }
    peak_memory_ = std::max(peak_memory_, sum + files);
}

void Meter::notice_kills() {
    const Cgroup::MemoryEvents events = cgroup_.memory_events();
    if (events.kills == events_before_.kills) {
        return;
    }
    if (events.limit_hits == events_before_.limit_hits) {
        throw Failure{"the host ran out of memory and killed a run that was within its limit: use fewer slots"};
    }
    peak_memory_ = std::max(peak_memory_, cgroup_.memory_ceiling());
}

}  // namespace gavel::sandbox
