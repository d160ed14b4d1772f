// Measures one run from inside its namespaces: by cgroup where there is one, and by sampling.
#pragma once

#include <sys/resource.h>

#include <chrono>
#include <map>
#include <vector>

#include "sandbox/cgroup.hpp"
#include "sandbox/helper/census.hpp"
#include "sandbox/protocol.hpp"

namespace gavel::sandbox {

// The size of the files that the run has written.
[[nodiscard]] ByteSize scratch_in_use();

class Meter {
public:
    // Just before the run starts.
    Meter(const Job& job, const Cgroup& cgroup);

    void sample();
    void count_ended(const rusage& usage);
    // After the last process is counted. Throws Failure if the host, short of memory, killed the run.
    void finish();

    [[nodiscard]] std::chrono::microseconds cpu_time() const { return cpu_time_; }
    [[nodiscard]] ByteSize peak_memory() const { return peak_memory_; }
    [[nodiscard]] bool over_memory_limit() const { return peak_memory_ > job_.limits.memory; }
    // Whether the run spent a good part of its time wanting a CPU.
    [[nodiscard]] bool mostly_awake() const { return awake_ * 4 >= sampled_at_ - started_at_; }

private:
    void measure_cpu_time(const std::vector<Process>& processes);
    void measure_memory(const std::vector<Process>& processes);
    void notice_kills();

    const Job& job_;
    const Cgroup& cgroup_;
    std::chrono::microseconds cgroup_time_before_;
    Cgroup::MemoryEvents events_before_;
    std::chrono::steady_clock::time_point started_at_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point sampled_at_ = started_at_;
    std::chrono::steady_clock::duration awake_{};

    std::chrono::microseconds cpu_time_{};
    std::chrono::microseconds ended_time_{};
    std::map<pid_t, std::chrono::microseconds> seen_time_;

    ByteSize peak_memory_;
    ByteSize peak_resident_;
    ByteSize peak_mapped_files_;
};

}  // namespace gavel::sandbox
